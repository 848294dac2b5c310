import { call, collectionPath } from "../core/api.js";
import { feed } from "../core/feeds.js";
import { money, plural, short } from "../core/format.js";
import { go } from "../core/route.js";
import { action, adminForm } from "../ui/actions.js";
import { confirmed } from "../ui/confirm.js";
import { field, input, select } from "../ui/forms.js";

const DEFAULT_MODEL = "minilm";

/** @returns {Node} */
export function createForm() {
  return adminForm(
    "Create the collection",
    create,
    field("Name", input("name", null, { required: true })),
    modelField(DEFAULT_MODEL),
  );
}

/**
 * @param {string} collection
 * @param {string} model the active one
 * @returns {Node}
 */
export function rebuildForm(collection, model) {
  return adminForm("Start a rebuild", (fields) => rebuild(collection, fields.model), modelField(model));
}

/**
 * @param {string} collection
 * @returns {Node}
 */
export function deleteButton(collection) {
  const verb = collection === "default" ? "Empty" : "Delete";
  const remove = async () => {
    const { items } = await call("GET", `${collectionPath(collection)}/tenants`);
    const documents = items.reduce((sum, tenant) => sum + tenant.documents, 0);
    const consequence = `Its ${plural(documents, "document")} of ${plural(items.length, "tenant")} go for good.`;
    if (!(await confirmed({ question: `${verb} ${collection}?`, consequence, verb, danger: true }))) return null;
    await call("DELETE", collectionPath(collection));
    go("collections");
    return `The documents of ${collection} are gone.`;
  };
  return action(verb, remove, { name: `${verb} the collection`, kind: "danger" });
}

/** @param {string} chosen */
function modelField(chosen) {
  const names = feed("/v1/models", { once: true }).data?.items.map((model) => model.name) ?? [];
  return field("Model", select("model", chosen, [...new Set([chosen, ...names])].sort()));
}

/** @param {Record<string, string>} fields */
async function create({ name: typed, model }) {
  const name = typed.trim();
  // The route would change the model of one that exists.
  const { items } = await call("GET", "/v1/collections");
  if (items.some((collection) => collection.name === name)) throw new Error(`There is a collection ${name} already`);
  await call("PUT", collectionPath(name), { body: { model } });
  go("collections", { name });
  return `${name} is created. Drop files on it.`;
}

/**
 * @param {string} collection
 * @param {string} model
 */
async function rebuild(collection, model) {
  const path = `${collectionPath(collection)}/generations`;
  const { estimate } = await call("POST", path, { body: { model, dry_run: true } });
  const price = estimate.cost === null ? "" : `, for about ${money(estimate.cost)}`;
  const consequence = `It embeds about ${short(estimate.tokens)} tokens of ${plural(estimate.documents, "document")}${price}. Searches use the active generation until you switch.`;
  if (!(await confirmed({ question: `Rebuild with ${model}?`, consequence, verb: "Rebuild" }))) return null;
  const { generation } = await call("POST", path, { body: { model } });
  return `Generation ${generation} is being built.`;
}
