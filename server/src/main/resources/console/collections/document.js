import { collectionPath } from "../core/api.js";
import { h } from "../core/dom.js";
import { feed } from "../core/feeds.js";
import { plural, whole, words } from "../core/format.js";
import { href, query } from "../core/route.js";
import { may } from "../core/session.js";
import { loaded } from "../ui/loaded.js";
import { pager } from "../ui/pager.js";
import { ago, card, empty, facts, foreign, notice, page } from "../ui/parts.js";
import { documentBadge } from "./documents.js";

const PAGE_SIZE = 50;
const POLL_MS = 10_000;

export function documentPage(params) {
  const { document: id, from, ...listing } = params;
  const { name, tenant = "default" } = params;
  // By prefix, since a browser would rewrite a path that ends in an id such as "..". An exact match sorts first.
  const states = feed(`${collectionPath(name)}/documents${query({ prefix: id, limit: 1 })}`, { tenant });
  const found = states.data?.items.find((item) => item.id === id);
  const unknown = empty(
    "There is no such document",
    "A write sent straight to the broker shows once a worker has taken it.",
  );
  return page(
    { title: id, lead: foreign(found?.title ?? null), back: { label: name, href: href("collections", listing) } },
    card(
      { title: "State" },
      loaded(states, () => (found ? stateOf(found, name, tenant) : unknown)),
    ),
    found &&
      card({ title: "Passages", note: "In the active generation, redacted" }, passagesOf(found, { ...params, tenant })),
  );
}

function stateOf(document, collection, tenant) {
  const { error } = document;
  const redactions = Object.entries(document.redactions).map(([kind, count]) => `${count} × ${words(kind)}`);
  const letters =
    error && h("a", { href: href("letters", { collection, tenant, code: error.code }) }, "See dead letters");
  return [
    error && notice("warn", h("code", error.code), " ", foreign(error.message), h("small", letters)),
    document.warnings.map(({ code, message }) => notice("warn", h("code", code), " ", foreign(message))),
    document.withheld && notice("warn", "Search leaves it out, because a write that changes its groups is held up."),
    facts([
      ["State", documentBadge(document)],
      ["Tenant", foreign(tenant)],
      ["Latest version", document.version],
      ["Indexed version", document.indexed_version ?? "none"],
      ["Passages", whole(document.passages)],
      ["Groups", foreign(document.groups?.join(", ") ?? "the whole tenant")],
      ["Redacted", redactions.join(", ") || "nothing"],
      ["Updated", ago(document.updated_at)],
    ]),
  ];
}

function passagesOf(document, params) {
  if (!may("read")) return empty("This key cannot read passages", "Their text needs the role read or admin.");
  const { name, tenant, from: cursor } = params;
  const search = query({ document_id: document.id, group: document.groups?.[0], cursor, limit: PAGE_SIZE });
  return loaded(
    feed(`${collectionPath(name)}/passages${search}`, { tenant, every: POLL_MS }),
    ({ items, next_cursor: next }) => [
      items.length === 0 ? empty("No passages", "A search can find nothing of this document.") : items.map(passageView),
      pager("collections", params, "from", next),
    ],
  );
}

function passageView({ passage_id: id, heading, page: pageNumber, start, end, tokens, language, text }) {
  const details = [
    pageNumber && `page ${pageNumber}`,
    `characters ${whole(start)}–${whole(end)}`,
    plural(tokens, "token"),
    language,
  ];
  return h(
    "article.item",
    { "data-key": id },
    h("header", h("h3", foreign(heading) ?? `Passage ${id}`), h("span.note", details.filter(Boolean).join(" · "))),
    h("p.passage", { dir: "auto" }, text),
  );
}
