// Runs in every page before the page's own scripts. tab.py calls what it defines.
(() => {
  const LONGEST_TIMER = 5000;
  const CONTROLS = "a, button, input, [role=button]";
  const DISABLED = ":disabled, [disabled], [aria-disabled=true], .disabled";

  // A page that has set a short timer may be about to show more.
  const timers = new Set();
  const { setTimeout: start, clearTimeout: stop } = window;
  window.setTimeout = (action, delay, ...rest) => {
    const timer = start(action, delay, ...rest);
    if (!(delay > LONGEST_TIMER)) {
      timers.add(timer);
      start(() => timers.delete(timer), delay);
    }
    return timer;
  };
  window.clearTimeout = (timer) => {
    timers.delete(timer);
    stop(timer);
  };

  const find = (path) => {
    const elements = `(${path})/ancestor-or-self::*[1]`;
    const found = document.evaluate(elements, document, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
    return Array.from({ length: found.snapshotLength }, (_, at) => found.snapshotItem(at));
  };
  const isShown = (element) => element.checkVisibility({ visibilityProperty: true });
  const isUsable = (element) =>
    (element.matches("link") || isShown(element)) &&
    ![element, element.parentElement, ...element.children].some((e) => e?.matches(DISABLED));

  // The markup alone does not tell what a style sheet hides.
  const markup = (veiled) => {
    const unseen = (veiled ? find(veiled) : []).filter((e) => !e.hidden && !isShown(e));
    unseen.forEach((element) => (element.hidden = true));
    const html = document.documentElement?.outerHTML ?? "";
    unseen.forEach((element) => (element.hidden = false));
    return html;
  };

  const api = {
    look: (veiled) => ({
      html: markup(veiled),
      busy:
        document.readyState !== "complete" ||
        timers.size > 0 ||
        [...document.querySelectorAll("[aria-busy=true]")].some(isShown),
    }),
    count: (path) => find(path).filter(isShown).length,
    press(path) {
      const found = find(path).find(isUsable);
      if (!found) return false;
      const control = found.matches(CONTROLS) ? found : (found.querySelector(CONTROLS) ?? found);
      control.removeAttribute("target");
      if (control.matches("link")) location.assign(control.href);
      else control.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
      return true;
    },
    scroll(path) {
      find(path).filter(isShown).at(-1)?.scrollIntoView({ behavior: "instant" });
      window.scrollTo({ top: document.documentElement.scrollHeight, behavior: "instant" });
    },
  };
  Object.defineProperty(window, "__jobmonitor", { value: api });
})();
