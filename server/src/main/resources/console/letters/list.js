import { h } from "../core/dom.js";
import { feed } from "../core/feeds.js";
import { href, query } from "../core/route.js";
import { redraw } from "../core/screen.js";
import { loaded } from "../ui/loaded.js";
import { pager } from "../ui/pager.js";
import { ago, card, empty, foreign, table } from "../ui/parts.js";
import { letterActions } from "./actions.js";

const PAGE_SIZE = 50;

const ticked = new Set();

export function lettersCard(params) {
  const { code, collection, tenant, cursor } = params;
  const letters = feed(`/v1/dead-letters${query({ code, collection, tenant, cursor, limit: PAGE_SIZE })}`);
  if (cursor && letters.data?.items.length === 0) location.replace(href("letters", { ...params, cursor: null }));
  // Only what is on the screen can be acted on.
  const ids = (letters.data?.items ?? []).map((letter) => letter.id).filter((id) => ticked.has(id));
  const options = { obstacle: ids.length === 0 && "Select some letters first", afterwards: () => ticked.clear() };
  return card(
    {
      title: "Letters",
      note: code
        ? [h("code", code), " only. ", h("a", { href: href("letters", { collection, tenant }) }, "Show all")]
        : "Newest first",
      actions: [h("span.note", `${ids.length} selected`), letterActions("the selected letters", { ids }, options)],
    },
    loaded(letters, ({ items, next_cursor: next }) => [
      items.length === 0 ? empty("None are left here", "Choose another cause above.") : lettersTable(items, params),
      pager("letters", params, "cursor", next),
    ]),
  );
}

function lettersTable(letters, params) {
  const link = ({ id, document_id: name }) =>
    h("a", { href: href("letters", { ...params, id }) }, foreign(name) ?? `Letter ${id}`);
  const place = ({ collection, tenant }) => collection && h("small", foreign(collection), " · ", foreign(tenant));
  return table("Letters", letters, (letter) => letter.id, [
    { title: tick("Select all on this page", letters), cell: (letter) => tick(`Select letter ${letter.id}`, [letter]) },
    { title: "Document", cell: (letter) => [link(letter), place(letter)] },
    { title: "Reason", cell: (letter) => [h("code", letter.code), h("small.clamped", foreign(letter.reason))] },
    { title: "Attempts", numeric: true, cell: (letter) => letter.attempts },
    { title: "Last failed", numeric: true, cell: (letter) => ago(letter.last_failed_at) },
  ]);
}

function tick(label, letters) {
  const onchange = ({ target }) => {
    letters.forEach(({ id }) => (target.checked ? ticked.add(id) : ticked.delete(id)));
    redraw();
  };
  const checked = letters.every(({ id }) => ticked.has(id));
  return h("input", { type: "checkbox", "aria-label": label, checked, onchange });
}
