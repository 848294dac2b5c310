import { collectionsPage } from "./collections/page.js";
import { route } from "./core/route.js";
import { drawWith, redraw } from "./core/screen.js";
import { session } from "./core/session.js";
import { keysPage } from "./keys/page.js";
import { lettersPage } from "./letters/page.js";
import { remember } from "./overview/history.js";
import { overviewPage } from "./overview/page.js";
import { shell } from "./shell.js";
import { signInPage } from "./sign-in.js";
import { tenantsPage } from "./tenants/page.js";
import { tryPage } from "./try/page.js";

const PAGES = [
  { id: "overview", title: "Overview", view: overviewPage },
  { id: "tenants", title: "Tenants", view: tenantsPage },
  { id: "letters", title: "Dead letters", view: lettersPage },
  { id: "collections", title: "Collections", view: collectionsPage },
  { id: "keys", title: "Keys", view: keysPage },
  { id: "try", title: "Try it", view: tryPage },
];

drawWith(document.getElementById("app"), () => {
  if (!session()) {
    document.title = "Sign in · Lastro";
    return signInPage();
  }
  const { page, params } = route();
  const current = PAGES.find(({ id }) => id === page) ?? PAGES[0];
  document.title = `${current.title} · Lastro`;
  // On every page, so that the charts have no hole when the operator comes back to them.
  remember();
  return shell(PAGES, current, current.view(params));
});

addEventListener("hashchange", redraw);
