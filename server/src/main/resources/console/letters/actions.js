import { call } from "../core/api.js";
import { h } from "../core/dom.js";
import { plural } from "../core/format.js";
import { action } from "../ui/actions.js";
import { confirmed } from "../ui/confirm.js";

export const NO_MESSAGE = "The letter holds no message, because its document was deleted at that version";

const REPLAY = {
  verb: "Replay",
  done: "Replaying",
  consequence:
    "Workers try again as the lane has room. A replay cannot undo a newer write; one that fails comes back here.",
};

const DISCARD = {
  verb: "Discard",
  done: "Discarded",
  consequence: "What was sent is deleted for good, and will not be indexed.",
  ofDocuments: (hidden) =>
    hidden === 0
      ? " An earlier version of the document stays as it is."
      : ` ${plural(hidden, "document")} that a failed write has hidden ${hidden === 1 ? "stays" : "stay"} hidden, until a later write is indexed.`,
  danger: true,
};

/**
 * The two buttons for some letters.
 *
 * @param what names the letters, after a verb
 * @param selection the fields of the request that choose them
 */
export function letterActions(what, selection, { obstacle, replayObstacle, afterwards } = {}) {
  const button = (kind) =>
    action(kind.verb, () => act(kind, selection, afterwards), {
      name: `${kind.verb} ${what}`,
      kind: kind.danger && "danger",
      obstacle: obstacle || (kind === REPLAY && replayObstacle),
    });
  return h("div.actions", button(REPLAY), button(DISCARD));
}

/** The count that the operator agrees to is the API's own, and not that of a list which may be old or partial. */
async function act({ verb, done, consequence, ofDocuments, danger }, selection, afterwards) {
  const send = (body) => call("POST", `/v1/dead-letters/${verb.toLowerCase()}`, { body });
  const { count, hidden } = await send({ ...selection, dry_run: true });
  if (count === 0) throw new Error(`Nothing to do: those letters have gone${danger ? "" : ", or hold no message"}`);
  const question = `${verb} ${plural(count, selection.code ? `${selection.code} letter` : "letter")}?`;
  const effect = consequence + (ofDocuments?.(hidden) ?? "");
  if (!(await confirmed({ question, consequence: effect, verb, danger }))) return null;
  const result = await send(selection);
  afterwards?.();
  return `${done} ${plural(result.count, "letter")}.`;
}
