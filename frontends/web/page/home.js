// The first screen: a card for each game.

/** @import { Catalogue, Offer } from "./types.js" */
import { picture } from "./board/picture.js";
import { html } from "./dom.js";
import { openingButtons } from "./files.js";
import { button } from "./icons.js";
import { prefer, preferences } from "./preferences.js";
import { unfinished } from "./saves.js";
import { openSettings } from "./settings.js";
import { askForSetup } from "./setup.js";
import { say, t } from "./words.js";

/** @typedef {(name: string) => void} Resume Goes on with the unfinished game of a kind. */

/** @param {Catalogue} catalogue @param {Offer} offer @param {Resume} resume */
function card(catalogue, offer, resume) {
  const title = say(offer.info.title);
  const start = html(
    "button",
    { class: "start", "data-game": offer.info.name, onclick: () => askForSetup(catalogue, offer) },
    html("span", { class: "frame" }, picture(offer)),
    html("strong", {}, title),
  );
  if (!unfinished(offer.info.name)) return html("li", {}, start);
  const words = t("Continue", "继续上局");
  const goOn = button("play", words, () => resume(offer.info.name), "resume");
  goOn.setAttribute("aria-label", `${words}: ${title}`);
  return html("li", {}, start, goOn);
}

/** @param {Catalogue} catalogue @param {Resume} resume */
export function home(catalogue, resume) {
  const translate = () => prefer({ language: preferences.language === "en" ? "zh" : "en" });
  const views = catalogue.games.map(({ view }) => view);
  return html(
    "div",
    { class: "home" },
    html(
      "header",
      {},
      html("img", { src: "icon.svg", alt: "" }),
      html("h1", { tabindex: -1 }, "Qipan ", html("span", { lang: "zh" }, "棋盘")),
      html(
        "button",
        { class: "plain", lang: t("zh", "en"), onclick: translate },
        t("中文", "English"),
      ),
      button("settings", t("Settings", "设置"), () => openSettings(views), "bare"),
    ),
    html("ul", {}, ...catalogue.games.map((offer) => card(catalogue, offer, resume))),
    html("footer", {}, ...openingButtons(catalogue)),
  );
}
