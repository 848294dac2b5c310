const byId = (id) => document.getElementById(id);

/** @type {EventSource | undefined} */
let stream;

/**
 * @param {string} tag
 * @param {...(Node | string)} children
 */
function element(tag, ...children) {
  const node = document.createElement(tag);
  node.append(...children);
  return node;
}

async function listArticles() {
  const articles = await (await fetch("articles")).json();
  const items = articles.map(({ id, title, badge }) => {
    const remove = element("button", "Delete");
    remove.onclick = () => fetch(`articles/${encodeURIComponent(id)}`, { method: "DELETE" }).then(listArticles);
    return element("li", title, " ", element("mark", badge), " ", remove);
  });
  byId("articles").replaceChildren(...items);
  if (articles.some(({ badge }) => badge === "queued")) setTimeout(listArticles, 500);
}

/** @param {URLSearchParams} query */
function streamAnswer(query) {
  const claims = [];
  const show = (text) => byId("answer").replaceChildren(text);
  stream?.close();
  stream = new EventSource(`answer?${query}`);
  stream.addEventListener("claim", ({ data }) => {
    const { index, markdown } = JSON.parse(data);
    claims.splice(index, claims.length, markdown);
    show(claims.join(""));
  });
  stream.addEventListener("done", ({ data }) => {
    const { answer, message } = JSON.parse(data);
    stream.close();
    show(answer ?? message);
  });
  stream.onerror = () => {
    stream.close();
    show("There is no answer just now.");
  };
}

byId("ask").onsubmit = async (event) => {
  event.preventDefault();
  const query = new URLSearchParams(new FormData(event.target));
  streamAnswer(query);
  const hits = await (await fetch(`search?${query}`)).json();
  byId("hits").replaceChildren(...hits.map(({ title, text }) => element("li", element("b", title), " ", text)));
};

byId("save").onsubmit = async (event) => {
  event.preventDefault();
  const { id, ...draft } = Object.fromEntries(new FormData(event.target));
  const request = { method: "PUT", headers: { "Content-Type": "application/json" }, body: JSON.stringify(draft) };
  const reply = await fetch(`articles/${id}`, request);
  if (!reply.ok) alert((await reply.json()).error);
  listArticles();
};

listArticles();
