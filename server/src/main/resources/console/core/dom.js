// Builds and updates elements. A string always becomes a text node: nothing here parses markup.

const SVG = "http://www.w3.org/2000/svg";
const PROPERTIES = ["onclick", "onchange", "onsubmit", "onpointermove", "onpointerleave", "ondrop", "ondragover", "checked"];

/** An element, as in `h("p.muted", { id: "note" }, "text", child)`. Absent attributes and children are left out. */
export function h(selector, ...content) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElement(tag), classes, content);
}

export function svg(selector, ...content) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElementNS(SVG, tag), classes, content);
}

function fill(element, classes, content) {
  if (classes.length > 0) element.classList.add(...classes);
  const attributes = content[0]?.constructor === Object ? content.shift() : {};
  for (const [name, value] of Object.entries(attributes).filter(([, value]) => isPresent(value))) {
    if (PROPERTIES.includes(name)) element[name] = value;
    else element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...content.flat(Infinity).filter(isPresent));
  return element;
}

function isPresent(value) {
  return value !== null && value !== undefined && value !== false;
}

/**
 * Makes the parent's children like the wanted ones, keeping those that match, so that a refresh takes away neither the
 * focus nor what is typed or selected. Elements match by tag and `data-key`.
 */
export function patch(parent, wanted) {
  const wantedKinds = new Set(wanted.map(kindOf));
  [...parent.childNodes].filter((old) => !wantedKinds.has(kindOf(old))).forEach((old) => old.remove());
  wanted.forEach((node, index) => {
    const old = parent.childNodes[index];
    if (old && kindOf(old) === kindOf(node)) update(old, node);
    else parent.insertBefore(node, old ?? null);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function kindOf(node) {
  return `${node.nodeName} ${node.dataset?.key ?? ""}`;
}

function update(old, node) {
  if (old.nodeType === Node.TEXT_NODE) {
    if (old.data !== node.data) old.data = node.data;
    return;
  }
  // What was typed or chosen gives way only to a new value, as when the address changes.
  if (old.defaultValue !== node.defaultValue) old.value = node.value;
  if (old.defaultSelected !== node.defaultSelected) old.selected = node.defaultSelected;
  for (const name of old.getAttributeNames()) {
    if (!node.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of node.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  for (const name of PROPERTIES) {
    if (old[name] !== node[name]) old[name] = node[name];
  }
  patch(old, [...node.childNodes]);
}
