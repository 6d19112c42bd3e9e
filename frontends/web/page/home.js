// The first screen: a card for each game.

/** @import { Catalogue, Offer } from "./types.js" */
import { picture } from "./board/picture.js";
import { ask } from "./desk.js";
import { html } from "./dom.js";
import { openingButtons } from "./files.js";
import { button } from "./icons.js";
import { prefer } from "./preferences.js";
import { unfinished } from "./saves.js";
import { openSettings } from "./settings.js";
import { askForSetup } from "./setup.js";
import { say, t } from "./words.js";

/** @param {Catalogue} catalogue @param {Offer} offer */
function card(catalogue, offer) {
  const [title, saved] = [say(offer.info.title), unfinished(offer.info.name)];
  const start = html(
    "button",
    { class: "start", "data-game": offer.info.name, onclick: () => askForSetup(catalogue, offer) },
    html("span", { class: "frame" }, picture(offer)),
    html("strong", {}, title),
  );
  if (!saved) return html("li", {}, start);
  const words = t("Continue", "继续上局");
  const resume = button("play", words, () => ask({ ask: "restore", file: saved.file }), "resume");
  resume.setAttribute("aria-label", `${words}: ${title}`);
  return html("li", {}, start, resume);
}

/** @param {Catalogue} catalogue */
export function home(catalogue) {
  const translate = () => prefer({ language: t("zh", "en") === "zh" ? "zh" : "en" });
  const views = catalogue.games.map(({ view }) => view);
  return html(
    "div",
    { class: "home" },
    html(
      "header",
      {},
      html("img", { src: "icon.svg", alt: "" }),
      html("h1", {}, "Qipan ", html("span", { lang: "zh" }, "棋盘")),
      html(
        "button",
        { class: "plain", lang: t("zh", "en"), onclick: translate },
        t("中文", "English"),
      ),
      button("settings", t("Settings", "设置"), () => openSettings(views), "bare"),
    ),
    html("ul", {}, ...catalogue.games.map((offer) => card(catalogue, offer))),
    html("footer", {}, ...openingButtons(catalogue)),
  );
}
