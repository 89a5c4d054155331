// What the page sends to the routes, and reads of their answers. `docs/reference/routes.md` has the rest.

type Fault = {
  code: string;
  message?: string;
  kind?: string;
  line?: number;
  cell?: number;
  entry?: [number, number];
  problem?: string;
  text?: string | string[];
  side?: string;
  limit?: string;
  most?: number;
  asked?: number;
};
type Cell = string | number | null | { fraction: string };

type About = {
  presets: { name: string; rules: Rules }[];
  limits: Record<"players" | "cup" | "sides" | "solved_cup" | "solved_sides" | "cards" | "drinks", number> & {
    bodies: Record<string, number>;
  };
};

type Rules = Record<string, string | number | boolean>;
type Table = { dice: number[]; sides: number; rules: Rules };
type Game = { cups: number[]; sides: number; rules: Rules };
type Call = { player: number; action: string };
type Standing = {
  dice?: number[];
  drinks?: number[];
  opener?: number;
  palifico?: boolean;
  winner?: number | null;
};
type Told = {
  table: Table;
  standing?: Standing;
  bids?: string;
  calls?: Call[];
  names?: string[];
  hands?: (string | null)[];
};

type Reason = { kind: string; bid?: string; chance?: number; challenged?: number; credit?: number };
type Choice = { action: string; why: Reason } & Record<
  "mix" | "probability" | "challenged" | "win" | "cost",
  number | null
>;
type Advice = {
  drawn: string;
  model: string;
  opponent: string | null;
  bids: string[];
  options: Choice[];
  guarantee: { footing: string; applies: boolean; at_least: number } | null;
};
type Square = { bid: string; probability: number; legal: boolean };
type Outcome = { loser: number; standing: Standing };
type Counting = { counted_faces: number[]; lost_wild: number | null };
type Turn = Counting & {
  matches: (number | null)[];
  game: Game;
  key: string | null;
  players: number[];
  turn: number;
  bids: string[];
  board: Square[];
  probability: number | null;
  advice: Advice | null;
  calls: Call[];
  outcomes: Outcome[];
};

type Bounds = { lower: number; upper: number };
type Profile = { name: string; rounds: number } & Record<
  "honesty" | "bluff" | "risk" | "jump",
  Bounds & { estimate: number }
>;

type Proof = Bounds & { key: string; game: Game; exploitability: number; playable: boolean };
type SolveStatus = {
  id: string;
  running: boolean;
  seconds: number;
  trace: Bounds[];
  result: { stopped: string } | null;
  proof: Proof | null;
};
type Spot = {
  hands: string[];
  actions: string[];
  probabilities: number[][];
  values: number[][];
  wins: number[];
  shares: number[];
  ruled_out: boolean[];
  frequencies: number[];
  opponent_reach: number;
};

type DiceDecision = {
  bids: string[];
  action: string;
  best: string;
  mix?: number | null;
  tolerance?: number;
  win: number;
  cost: number;
  why: Reason;
  why_best: Reason;
};
type DiceScene = Counting & {
  game: Game;
  seat: number;
  hand: string;
  bids: string[];
  raises: string[];
  can_challenge: boolean;
  showdown: {
    bid: string;
    challenger: number;
    winner: number;
    loser: number;
    total: number;
    hands: string[];
    matches: number[];
  } | null;
  review: { decisions: DiceDecision[] } | null;
};

/** Each move's chance, in sixths. */
type ThresholdCell = Record<string, number>;
type ThresholdTerms = Record<"fixed_bid" | "plain_fixed_bid", string | null> &
  Record<
    "counts_fall" | "has_bids_on_wilds" | "wilds_can_end" | "has_zhai" | "has_baozi" | "has_void_straights",
    boolean
  > & { opening: ThresholdCell; wild_face: number | null; shift: number; good_need: number };
type ThresholdCard = {
  game: Game;
  numbers: string;
  terms: ThresholdTerms;
  rows: { later: boolean; need: number; or_less: boolean; good: ThresholdCell; poor: ThresholdCell }[];
  least_wins: [number, number] | null;
};
type ThresholdLookup = { kind: string; cell?: ThresholdCell } & Partial<
  Record<"bid" | "last" | "best", string> &
    Record<"need" | "best_need", number> &
    Record<"is_poor" | "is_later", boolean>
>;
type Drill = DiceScene & {
  checks: {
    bids: string[];
    action: string;
    is_on_card: boolean;
    lookup: ThresholdLookup;
    mix: [string, number][];
  }[];
};

type Deck = { n: number; m: number; hidden: number };
type CardTurn = Deck & {
  value: number;
  guess_value: number;
  rows: string[];
  columns: string[];
  matrix: number[][];
};
type CardMove = Record<string, number>;
type CardDecision = {
  turn: number;
  played: CardMove;
  action: string;
  win: number;
  cost: number;
  options: { action: string; win: number; equilibrium: number }[];
  /** The page adds, for an echo or a pass, whose card it names. */
  cards?: Record<string, string | undefined>;
};
type CardScene = Deck & {
  cards: number;
  seat: string;
  hand: number[];
  seen: number[];
  nameable: number[];
  history: { seat: string; card: number; shown: boolean }[];
  outcome: { guesser: string; winner: string; guess: number } | null;
  review: {
    won: boolean;
    hidden: number[];
    opponent_hand: number[];
    opponent_bluffs: number[];
    decisions: CardDecision[];
  } | null;
};

type Dominance = { strict: boolean; by: number[]; probabilities: number[] };

type MatrixAnalysis = Record<`${"row" | "column"}_unique`, boolean> &
  Record<`${"row" | "column"}_range`, [number, number][]> &
  Record<`${"row" | "column"}_payoffs`, number[]> &
  Record<`${"row" | "column"}_dominated`, (Dominance | null)[]> &
  Record<"value_rises" | "value_falls", number[][]>;

type MatrixSolution = Bounds & {
  value: number;
  tight: boolean;
  shape: [number, number];
  row: number[];
  column: number[];
  exact?: string;
  exact_row?: string[];
  exact_column?: string[];
  title?: string;
  players?: [string, string];
  row_labels?: string[];
  column_labels?: string[];
  skipped?: { kind: string; text: string }[];
  remarks: { kind: string; text?: string; message: string }[];
  payoffs?: number[][];
  analysis?: MatrixAnalysis;
  exact_payoffs: string[][] | null;
};
