import { h } from "../core/dom.js";
import { feed } from "../core/feeds.js";
import { millis, money, whole, words } from "../core/format.js";
import { bar } from "../ui/bar.js";
import { loaded } from "../ui/loaded.js";
import { card, facts } from "../ui/parts.js";

/** The order in which stages run. A stored trace does not keep it. */
const STAGES = ["embed", "reread", "retrieve", "rerank", "appraise", "cache", "wait", "generate", "check", "verify", "repair"];

export function traceCard(id) {
  // Another API process may have served the request, and writes its trace within a second.
  const trace = feed(`/v1/traces/${id}`, { once: true, every: 1_000 });
  return card({ title: "Trace", note: trace.data && millis(trace.data.millis) }, loaded(trace, traceView));
}

function traceView(trace) {
  const { usage } = trace;
  const stages = Object.entries(trace.stages).sort(([one], [other]) => STAGES.indexOf(one) - STAGES.indexOf(other));
  const row = ([stage, time]) => h("li", h("span", stage), bar(time / trace.millis), h("span", millis(time)));
  return [
    h("ol.stages", { "aria-label": "Time by stage" }, stages.map(row)),
    facts([
      ["Status", words(trace.status)],
      ["Flaw", trace.flaw && words(trace.flaw)],
      ["Generation", trace.generation],
      ["Cache", trace.cache],
      ["Search's cache", trace.kind === "answer" && trace.retrieval_cache],
      ["Tokens embedded", whole(usage.embedding_tokens)],
      ["Tokens in, out", `${whole(usage.input_tokens)}, ${whole(usage.output_tokens)}`],
      ["Cost", money(usage.cost)],
      ["Tokens saved", usage.saved_tokens > 0 && whole(usage.saved_tokens)],
    ]),
    h("small", "Trace id ", h("code", trace.id)),
  ];
}
