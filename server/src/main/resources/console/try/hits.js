import { h } from "../core/dom.js";
import { plural } from "../core/format.js";
import { href } from "../core/route.js";
import { bar } from "../ui/bar.js";
import { card, empty, foreign, notice } from "../ui/parts.js";
import { hasNoDocuments } from "../ui/tenants.js";

const WITHOUT = {
  embedding: "the embedding model, so by keywords alone",
  rerank: "its reranker",
  keywords: "some keywords, while stored passages are analysed again",
};

export function hitsCard({ hits, degraded, redacted }, scope) {
  return card(
    { title: "Results", note: plural(hits.length, "passage") },
    degradation(degraded),
    redacted.length > 0 && notice("info", `Personal data was taken out of the query: ${redacted.join(", ")}.`),
    hits.length === 0
      ? nothingFound(scope)
      : hitList(hits, scope),
  );
}

function nothingFound({ collection, tenant }) {
  return hasNoDocuments(collection, tenant)
    ? empty(
        "This tenant has no documents here",
        h("a", { href: href("collections", { name: collection, tenant }) }, "Add some"),
        ", or run ",
        h("code", "lastro ingest FOLDER"),
        ".",
      )
    : empty("Nothing was found", "Check the tenant and the filter. A document with groups is found only if you name one.");
}

export function degradation(missing) {
  return missing.map((part) => notice("warn", `Degraded: the search went without ${WITHOUT[part] ?? part}.`));
}

/** Hits, or an answer's evidence, which also has numbers, highlights and measures of its strength. */
export function hitList(hits, { collection, tenant, offset = 0 }, labelOf = () => null) {
  return hits.map((hit, index) => {
    const number = hit.number ?? Number(offset) + index + 1;
    const link = h(
      "a",
      { href: href("collections", { name: collection, tenant, document: hit.document_id }) },
      foreign(hit.document_id),
    );
    const details = [
      link,
      foreign(hit.heading),
      hit.page && `page ${hit.page}`,
      hit.url && address(hit.url),
      hit.number && `closeness ${hit.closeness.toFixed(2)}, coverage ${hit.coverage.toFixed(2)}`,
    ].filter(Boolean);
    return h(
      "article.item",
      { id: `passage-${number}`, tabindex: -1 },
      h(
        "header",
        h("span.number", number),
        h("h3", foreign(hit.title ?? hit.document_id)),
        labelOf(hit),
        h("div.measure.score", bar(hit.relevance), `relevance ${hit.relevance.toFixed(2)}`),
      ),
      neighbours(hit.before),
      h("p.passage", { dir: "auto" }, marked(hit.text, hit.highlights ?? [])),
      neighbours(hit.after),
      h(
        "small",
        details.map((detail, position) => [position > 0 && " · ", detail]),
      ),
      Object.keys(hit.metadata ?? {}).length > 0 && h("small.clamped", h("code", foreign(JSON.stringify(hit.metadata)))),
    );
  });
}

function neighbours(texts = []) {
  return texts.map((text) => h("p.passage.muted", { dir: "auto" }, text));
}

/** A url is whatever its producer sent, so only a web address becomes a link. */
function address(url) {
  return /^https?:\/\//i.test(url)
    ? h("a", { href: url, target: "_blank", rel: "noopener noreferrer" }, foreign(url))
    : foreign(url);
}

/** Highlights count code points, where a string counts UTF-16 units. */
function marked(text, highlights) {
  const points = [...text];
  const between = (start, end) => points.slice(start, end).join("");
  const ordered = highlights.toSorted((one, other) => one.start - other.start);
  return [
    ordered.map(({ start, end }, index) => [
      between(ordered[index - 1]?.end ?? 0, start),
      h("mark", between(start, end)),
    ]),
    between(ordered.at(-1)?.end ?? 0),
  ];
}
