// Records a hand and reads statistics, with the types that openapi-typescript generates.
import createClient from "openapi-fetch";
import type { components, paths } from "./api.js";

type Schemas = components["schemas"];

const [baseUrl, club, token] = process.argv.slice(2);
const api = createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${token}` } });

async function ok<T>(request: Promise<{ data?: T; error?: Schemas["Problem"] }>): Promise<T> {
  const { data, error } = await request;
  if (data === undefined) throw new Error(error?.detail);
  return data;
}

const params = { path: { club } };
const seats: string[] = [];
for (const name of ["Example A", "Example B", "Example C"]) {
  seats.push((await ok(api.POST("/v1/clubs/{club}/players", { params, body: { name } }))).id);
}
const sitting = await ok(
  api.POST("/v1/clubs/{club}/sittings", { params, body: { game: "marias", seats } }),
);
const betl: Schemas["Action"] = {
  type: "result",
  declarer: 0,
  parts: { betl: 0 },
  outcome: { won: true },
};
// @ts-expect-error The union knows that a play needs a card.
const _incomplete: Schemas["Action"] = { type: "play", seat: 0 };
const hand = await ok(
  api.POST("/v1/clubs/{club}/sittings/{sitting}/hands", {
    params: { path: { club, sitting: sitting.id } },
    body: { actions: [betl] },
  }),
);
const statistics = await ok(
  api.GET("/v1/clubs/{club}/players/{player}/statistics", {
    params: { path: { club, player: seats[0] }, query: { game: "marias" } },
  }),
);
console.log(
  JSON.stringify({
    // This compiles only if `game` narrows the state.
    declarer: hand.game === "marias" ? hand.state.declarer : null,
    won: hand.settlement?.amounts[0],
    hands: statistics.hands,
    winnings: statistics.winnings,
  }),
);
