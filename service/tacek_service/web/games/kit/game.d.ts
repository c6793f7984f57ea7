// What a game brings to the app. `plain.js` has what it gets for each thing that it leaves out.
import type { Action, Answer, Hand, Line, Schemas, Sitting } from "../../core/contract.js";
import type { Child } from "../../core/dom.js";
import type { Refusals } from "../../core/problems.js";
import type { Job } from "./editor.js";
import type { Card, Pack, Suit } from "./faces.js";

export type Table = { number: number; dealer: number; seats: string[]; stake: number };
export type PriceList = Schemas["PriceList"];
export type Statistics = Answer<"get", "/v1/clubs/{club}/players/{player}/statistics">;
type Panel = HTMLElement | null | undefined;
export type Wording = [what: string, how?: string, units?: number];

export interface Game {
  /** Without it, the title is the one that the service last gave. */
  title?: string;
  /** Whether the service prices its hands, by a stake and house rules. */
  refereed: boolean;
  /** Opens the form for a whole hand. Without it, a hand is entered as amounts. */
  edit?(job: Job): void;
  /** For a game that a club names itself. Its sittings are matches: for points, with no stake. */
  match?: Match;
  /** Money by seat without a signal, or null if the hand has to wait for its price. */
  price(list: PriceList, table: Table, actions: readonly Action[]): readonly number[] | null;
  /** One line of a price. A line that gets no words is left out. */
  word(line: Line, names: readonly string[]): Wording | undefined;
  /** A hand in a few words, from its price or, while it has none, from what was entered. */
  caption(lines: readonly Line[], actions: readonly Action[]): string;
  /** Whether the table agreed on the outcome, and did not play the hand out. */
  agreed?(actions: readonly { type: string }[]): boolean;
  /** Words for the error codes that only this game raises. */
  refusals?: Refusals;
  /** What the tab says of a half-entered hand. */
  draftNote?(list: PriceList | undefined, table: Table, actions: readonly Action[]): string;
  /** A hand that was recorded card by card, as the actions that `edit` takes. */
  whole(hand: Hand): Action[];
  /** Why house rules cannot be played: by `count` players, or by some number of them. */
  misfit?(rules: unknown, count?: number, stake?: number): string | undefined;
  /** The nearest rules that have no `misfit`. */
  fitted(rules: unknown): unknown;
  /** The rules to show once the field at `path` is edited, if other fields follow that one. */
  follow?(typed: unknown, now: unknown, path: string): unknown;
  /** Loads the recording card by card. Without it, the tab offers none. */
  cards?(): Promise<Cards>;
  /** Loads the game's panel on a player's page. Games that share a panel share this function. */
  figures?(): Promise<{ figures(of: Statistics, lines: FigureLines): Panel | Panel[] }>;
}

export type FigureLines = ReturnType<typeof import("./figures.js").figureLines>;

export interface Match {
  /** Opens the form for a round. */
  enter(round: Round, submit: Submit): void;
  /** A round's points by seat, which need no signal. */
  points(sitting: Sitting, table: Table, actions: readonly Action[]): readonly number[] | null;
  /** From the totals by seat. Null is a player with no round yet, who comes last. */
  standing(
    sitting: Sitting,
    totals: readonly (number | null)[],
  ): { places: number[]; over: boolean };
  /** Such as "low wins, to 500". */
  terms(sitting: Sitting): string;
}

export type Round = Pick<Job, "sitting" | "table" | "names" | "actions" | "remember">;

/** A hand with all that is needed to word it. */
export interface Scene<H = Hand> {
  hand: H;
  /** By seat. */
  names: string[];
  /** The house's words for the first doubling, the second, and so on. */
  doublings: string[];
  cards: Cards;
  /** What stands on the table for a card, in place of its bare face. */
  laid?(card: Card): Child;
}

/** What a review adds to a replay. */
export interface Reviewing {
  above: HTMLElement;
  below: HTMLElement;
  laid(card: Card): Child;
  /** Told of each frame that is shown. */
  follow(frame: number): void;
}

/** A replay, as its review steers it. */
export type Steering = {
  frames: number;
  /** Without a `frame`, the one in view is drawn again. */
  show(frame?: number): void;
  /** Makes a change above the replay's buttons, and leaves them where they are on the screen. */
  steadily(change: () => void): void;
};

export type Step = { label: string; suit?: Suit };
export type Frame = [title: string, draw: () => Child];
export type Submit = (action: Action) => unknown;
export type Ending = [label: string, open: () => unknown];

/** How a game looks card by card. What may be played is the hand's `legal`. */
export interface Cards {
  pack: Pack;
  /** Whether `endings` reads the price list, which is then fetched beforehand. */
  needsPrices?: boolean;
  /** The line above the table. */
  summary(scene: Scene): Child;
  /** The line above the price, once the hand is over. */
  recap?(scene: Scene): Child;
  board(scene: Scene): Child;
  /** What the seat on turn is doing, unless it is playing a card. */
  doing?(scene: Scene): string | undefined;
  /** The label of the deal that may come now, if one may. */
  dealDue(scene: Scene): string | false | null;
  /** The taps that lead to a call, so that a long list is offered a little at a time. */
  steps(scene: Scene, action: Action): Step[];
  /** What a tap on the pack means now, or after the waiting taps if the phone is `ahead`. */
  tapping(scene: Scene, ahead: boolean): { laid?: Card[]; pairs?: boolean; marriage?: boolean };
  /** The cards to tap for an action other than playing one. Without any, it is offered as a call. */
  tapped?(action: Action): Card[] | undefined;
  /** What tapped cards that are not `legal` stand for, unless it is playing one. */
  unlisted?(scene: Scene, seat: number, cards: Card[]): Action | undefined;
  /** Ways to end the hand, or a part of it, without its remaining cards. */
  endings(scene: Scene, submit: Submit): Iterable<Ending>;
  /** The steps of the replay. */
  frames(scene: Scene): Frame[];
  /** Whether `review` has anything to say of a hand that is over. */
  hasReview?(scene: Scene): boolean;
  /** Loads the review of the play. */
  review?(): Promise<{ review(scene: Scene, replay: Steering): Reviewing }>;
}
