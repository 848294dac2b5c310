import { h } from "../core/dom.js";
import { feed } from "../core/feeds.js";
import { duration, words } from "../core/format.js";
import { href } from "../core/route.js";
import { forgetRequest } from "../try/page.js";
import { loaded } from "../ui/loaded.js";
import { card, empty, facts, page, table } from "../ui/parts.js";
import { createForm, deleteButton } from "./admin.js";
import { documentPage } from "./document.js";
import { documentsCard } from "./documents.js";
import { generationsCard, stateBadge } from "./generations.js";

export function collectionsPage(params) {
  if (params.name && params.document) return documentPage(params);
  const collections = feed("/v1/collections");
  return params.name ? collectionPage(params, collections) : listPage(collections);
}

function listPage(collections) {
  const columns = [
    { title: "Name", cell: ({ name }) => h("a", { href: href("collections", { name }) }, h("b", name)) },
    { title: "Model", cell: ({ model }) => h("code", model) },
    { title: "Generations", cell: generationsOf },
    { title: "Language", cell: ({ language }) => language },
    { title: "Redacts", cell: redactionOf },
  ];
  return page(
    { title: "Collections", lead: "Open one to add or look up documents, or to rebuild it." },
    card(
      { title: "All collections" },
      loaded(collections, ({ items }) => table("Collections", items, ({ name }) => name, columns)),
    ),
    card({ title: "New collection" }, createForm()),
  );
}

function collectionPage(params, collections) {
  const { name } = params;
  const collection = collections.data?.items.find((item) => item.name === name);
  const head = { title: name, back: { label: "Collections", href: href("collections") } };
  if (collections.data && !collection) {
    return page(
      head,
      empty("There is no such collection", h("a", { href: href("collections") }, "Create it")),
    );
  }
  return page(
    {
      ...head,
      actions: [
        h(
          "a.button",
          { href: href("try", { collection: name, tenant: params.tenant }), onclick: forgetRequest },
          "Try a search",
        ),
        deleteButton(name),
      ],
    },
    collection &&
      facts([
        ["Model", h("code", collection.model)],
        ["Language", collection.language],
        ["Search cache", collection.search_cache_seconds > 0 ? duration(collection.search_cache_seconds) : "off"],
        ["Redacts", redactionOf(collection)],
      ]),
    documentsCard(params),
    generationsCard(name),
  );
}

function generationsOf({ generations }) {
  return h(
    "div.badges",
    generations.map(({ generation, state }) => stateBadge(state, `#${generation} ${state}`)),
  );
}

function redactionOf({ redact }) {
  return redact.kinds.map(words).join(", ") || "nothing";
}
