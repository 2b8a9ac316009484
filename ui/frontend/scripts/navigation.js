// Keeps the view and the address in step. Back, Forward and a reload show just what the address
// says, and a move to another page adds one entry to the history.
import { tabStorage } from "./storage.js";

const REST = 120; // Milliseconds. Browsers refuse to rewrite the address at the rate of a drag.
const RETRY = 1000;
// Taken from the prototype, so that a transport can stop its host from writing the address too.
const { pushState, replaceState } = History.prototype;

export class Navigation {
  // `site` has the address of the home page, the pages' paths, and the keys of the query that
  // belong to the host.
  constructor(app, site) {
    Object.assign(this, site, { app, storage: tabStorage(`${site.base} pages`) });
    this.remembered = this.storage.read() ?? {};
    const hosts = [...new URLSearchParams(location.search)].filter(([key]) => this.hostKeys.includes(key));
    this.hostQuery = String(new URLSearchParams(hosts));
    addEventListener("popstate", (event) => event.isTrusted && this.showAddress());
    addEventListener("pagehide", () => this.storage.write(this.remembered));
    document.addEventListener("click", (event) => this.follow(event), true);
  }

  // The page that an address names, if any.
  pathOf({ origin, pathname }) {
    return this.paths.find((path) => [origin + pathname, `${origin}${pathname}/`].includes(this.base + path));
  }

  queryOf({ search }) {
    return Object.fromEntries([...new URLSearchParams(search)].filter(([key]) => !this.hostKeys.includes(key)));
  }

  link(path, ...queries) {
    const query = queries.filter(Boolean).join("&");
    return this.base + path + (query && `?${query}`);
  }

  // Python writes its links as if the app were at the root of its host.
  rebase(html) {
    return html.replaceAll(' href="/', () => ` href="${this.base}`);
  }

  showAddress() {
    clearTimeout(this.timer);
    this.unwritten = null;
    const path = this.pathOf(location) ?? "";
    this.app.report({ kind: "open", path, query: this.queryOf(location), isTheAddress: true });
  }

  // A link with no query opens its page as the user left it.
  follow(event) {
    const link = event.target.closest?.("a[href]:not([data-press], [download], [target], [href^='#'])");
    const path = link ? this.pathOf(link) : undefined;
    if (path === undefined) return;
    if (event.ctrlKey || event.metaKey || event.shiftKey) return event.stopPropagation();
    event.preventDefault();
    const query = this.queryOf(link);
    this.app.report({ kind: "open", path, query: Object.keys(query).length ? query : undefined });
  }

  // Called with each new scene, the first event that it answers, and the scene before it.
  record(scene, cause, old) {
    this.remembered[scene.path] = scene.settings;
    // The user has gone back or forward since, so the entry is no longer this scene's.
    if (this.app.outbox.queue.some((event) => event.isTheAddress)) return;
    const isLinked = cause.kind === "open" && cause.query && scene.address !== old?.address;
    const isNewEntry = !cause.isTheAddress && (scene.path !== old.path || isLinked);
    if (isNewEntry) this.write();
    this.unwritten = this.link(scene.path, scene.address, this.hostQuery);
    clearTimeout(this.timer);
    if (isNewEntry) this.write(pushState);
    else if (this.app.isMoving) this.writeAtRest();
    else this.write();
  }

  writeAtRest() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.write(), REST);
  }

  write(method = replaceState) {
    if (!this.unwritten || this.unwritten === location.href) return;
    try {
      method.call(history, null, "", this.unwritten);
    } catch {
      this.timer = setTimeout(() => this.write(method), RETRY); // Safari limits the rate.
    }
  }
}
