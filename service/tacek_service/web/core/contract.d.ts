// Types over the contract. `./run check` generates "openapi" from openapi/openapi.json.
import type { components, paths } from "openapi";

export type Schemas = components["schemas"];
export type Method = "get" | "post" | "patch" | "delete";

export type PathOf<M extends Method> = {
  [P in keyof paths]: paths[P] extends Record<M, object> ? P : never;
}[keyof paths];

type Operation<M extends Method, P extends keyof paths> = NonNullable<paths[P][M]>;
type Json<T> = T extends { content: { "application/json": infer Body } } ? Body : undefined;

export type Body<M extends Method, P extends keyof paths> =
  Operation<M, P> extends { requestBody?: infer Request } ? Json<NonNullable<Request>> : undefined;

export type Answer<M extends Method, P extends keyof paths> =
  Operation<M, P> extends { responses: infer Responses }
    ? Json<Responses[keyof Responses & (200 | 201 | 204)]>
    : never;

export type Item<P extends keyof paths> =
  Answer<"get", P> extends { items: (infer I)[] } ? I : never;

/** The path's ids (`club` is the current one unless given) and the query, in one object. */
export type Parameters<M extends Method, P extends keyof paths> =
  Operation<M, P> extends { parameters: { path?: infer Path; query?: infer Query } }
    ? Omit<Given<Path>, "club"> & { club?: string } & Given<Query>
    : never;

type Given<T> = [NonNullable<T>] extends [never] ? unknown : NonNullable<T>;

export type Hand = Answer<"get", "/v1/clubs/{club}/hands/{hand}">;
export type Sitting = Answer<"get", "/v1/clubs/{club}/sittings/{sitting}">;
export type Game = Item<"/v1/games">;
export type Action = Schemas["NextActions"]["actions"][number];
export type Line = Schemas["Settlement"]["lines"][number];
export type FeedEvent = Schemas["EventPage"]["items"][number];
