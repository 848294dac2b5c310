import { h } from "../core/dom.js";
import { plural, words } from "../core/format.js";
import { badge, card, foreign } from "../ui/parts.js";
import { claimsCard } from "./claims.js";
import { degradation, hitList } from "./hits.js";

const TONES = { answered: "good", evidence_only: "info", degraded: "warn" };

/** A number in square brackets, alone, in a list or in a range. */
const MARK = /(?<=\[[\d,; –-]{0,60})(\d+)(?=[\d,; –-]{0,60}\])/;

export function answerCards(reply, scope) {
  const { status, reason, answer, evidence } = reply;
  const cited = new Set(reply.citations.map((source) => source.number));
  return [
    card(
      { title: "Answer", note: badge(words(reason ? `${status}: ${reason}` : status), TONES[status]) },
      degradation(reply.degraded),
      h("p.answer", { dir: "auto" }, answer === null ? reply.message : withCitations(answer, cited)),
      reply.matched_question && h("p.muted", "Cached for the question: ", foreign(reply.matched_question)),
    ),
    claimsCard(reply.claims, citation),
    evidence.length > 0 &&
      card(
        { title: "Evidence", note: plural(evidence.length, "passage") },
        hitList(evidence, scope, (source) => cited.has(source.number) && badge("cited", "good")),
      ),
  ];
}

/** Splitting on a pattern with one group puts the marks at the odd places. */
function withCitations(answer, cited) {
  return answer
    .split(MARK)
    .map((part, index) => (index % 2 === 1 && cited.has(Number(part)) ? citation(Number(part)) : part));
}

function citation(number) {
  const onclick = () => document.getElementById(`passage-${number}`).focus();
  return h("button.citation", { type: "button", "aria-label": `Go to passage ${number}`, onclick }, number);
}
