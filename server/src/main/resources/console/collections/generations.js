import { collectionPath } from "../core/api.js";
import { h } from "../core/dom.js";
import { feed, statusFeed } from "../core/feeds.js";
import { duration, plural, whole } from "../core/format.js";
import { bar } from "../ui/bar.js";
import { loaded } from "../ui/loaded.js";
import { ago, badge, card, foreign, notice, table } from "../ui/parts.js";
import { rebuildForm } from "./admin.js";
import { generationActions } from "./switching.js";

const TONES = { active: "good", building: "info", ready: "info" };
const METHODS = { golden: "golden questions", self_retrieval: "passages that must find themselves" };

export function stateBadge(state, text = state) {
  return badge(text, TONES[state]);
}

export function generationsCard(collection) {
  return card(
    { title: "Generations", note: "Searches use the active one" },
    loaded(feed(`${collectionPath(collection)}/generations`), ({ items }) => [
      items.toReversed().map((generation) => generationView(collection, generation)),
      !items.some(({ state }) => state === "building") &&
        rebuildForm(collection, items.find(({ state }) => state === "active").model),
    ]),
  );
}

function generationView(collection, generation) {
  const { generation: number, state, model, max_tokens: maxTokens, documents, pending, failed, gate } = generation;
  return h(
    "article.item",
    { "data-key": number, "aria-label": `Generation ${number}` },
    h("header", h("h3", `Generation ${number}`), stateBadge(state), generationActions(collection, generation)),
    h(
      "p.muted",
      h("code", model),
      ` · passages of up to ${whole(maxTokens)} tokens · ${plural(documents, "document")} · created `,
      ago(generation.created_at),
    ),
    (state === "building" || pending > 0) && [progress(generation), holdUp(model)],
    failed > 0 && notice("warn", `${plural(failed, "document")} failed at the last try: `, foreign(generation.error)),
    gate ? verdict(gate) : state === "ready" && h("p.muted", "The quality gate will judge it when you switch."),
  );
}

function holdUp(model) {
  const workers = statusFeed().data?.workers;
  const gate = workers?.flatMap((worker) => worker.gates).find((one) => one.dependency === model && one.reason);
  if (workers?.length === 0) return notice("warn", "It is waiting: no worker is running.");
  return gate && notice("warn", "It is waiting for its model. ", foreign(gate.reason), ".");
}

function progress({ generation, documents, pending, progress: share, eta_seconds: eta }) {
  const left = eta === null ? "" : `, about ${duration(eta)} left`;
  const text =
    pending === 0 ? "Building the vector index" : `${whole(documents - pending)} of ${whole(documents)}${left}`;
  return h("div.measure.wide", bar(share, { label: `Progress of generation ${generation}` }), text);
}

function verdict({ passed, method, reason, before, after, worse, checked_at: checkedAt }) {
  const scores = before === null ? "" : ` · nDCG@10 ${before.toFixed(2)} → ${after.toFixed(2)}`;
  return [
    notice(
      passed ? "good" : "warn",
      h("strong", passed ? "The gate passed it. " : "The gate refused it. "),
      `${reason}.`,
      h("small", `Judged by ${METHODS[method] ?? method}${scores} · `, ago(checkedAt)),
    ),
    worse.length > 0 &&
      table("Questions that got worse", worse, () => null, [
        { title: "Question that got worse", cell: (drop) => foreign(drop.question) },
        { title: "Tenant", cell: (drop) => foreign(drop.tenant) },
        { title: "Before", numeric: true, cell: (drop) => drop.before.toFixed(2) },
        { title: "After", numeric: true, cell: (drop) => drop.after.toFixed(2) },
      ]),
  ];
}
