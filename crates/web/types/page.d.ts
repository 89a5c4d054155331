// The types that the page's modules share.

type Attributes = Record<string, any>;
/** An element, as it should be. */
type Shape = { space: string; tag: string; attributes: Attributes; children: Content[] };
type Content = Shape | string | number | false | null | undefined | Content[];
type InputOf = { target: HTMLInputElement };

interface Asked<Answer> {
  /** To the input that was named, once it has come. */
  answer?: Answer;
  /** The last answer to any input. */
  latest?: Answer;
  refusal?: import("../page/lib/refusals.js").Refusal;
  /** Makes a request that was refused once more. */
  again: () => void;
}

type EngineRequest = { route: string; body?: Uint8Array<ArrayBuffer>; isLong: boolean; signal?: AbortSignal };
type Reply = { isRefused: boolean; bytes: ArrayBuffer };

interface Transport {
  /** It gives nothing if there is no answer. */
  send: (request: EngineRequest) => Promise<Reply | undefined>;
  /** The keys of the strategies that can be fetched. */
  readyMade: string[];
  /** Whether the page would open with no network. */
  isInstalled: () => boolean;
}
