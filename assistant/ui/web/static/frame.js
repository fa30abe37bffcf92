// What surrounds every screen: the top bar, passing messages, and the dialogs.

import { region } from "./announcer.js";
import { commandsPanel } from "./buttons.js";
import { microphone } from "./capture.js";
import { comfortPanel } from "./comfort.js";
import { button } from "./controls.js";
import { h } from "./dom.js";
import { levelMeter } from "./gauges.js";
import { avatar, icon, whistle } from "./icons.js";
import { phonesPanel } from "./invitation.js";
import { changeSeatButton } from "./joining.js";
import { sendingMark, warningPanel } from "./microphone.js";
import { isHost, page, redraw } from "./store.js";
import { newGameButton } from "./table.js";
import { t, unbroken, word } from "./words.js";

const DIALOGS = {
  phones: {
    title: "phones.title",
    picture: "phone",
    content: phonesPanel,
    offered: () => isHost && page.state?.game,
  },
  // With no picture, it has no button in the top bar.
  warning: { title: "microphone.warning", content: warningPanel, offered: () => page.state?.microphone },
  comfort: { title: "comfort.title", picture: "comfort", content: comfortPanel, offered: () => true },
  commands: {
    title: "play.commands",
    picture: "menu",
    content: () => [commandsPanel(), isHost ? newGameButton("quiet") : changeSeatButton()],
    offered: () => page.state?.game?.live,
  },
};

const openDialog = () => (DIALOGS[page.dialog]?.offered() ? DIALOGS[page.dialog] : null);

export function topBar() {
  const { game, you } = page.state ?? {};
  const player = !isHost && you?.player;
  const opener = ([name, { title, picture, offered }]) =>
    picture &&
    offered() &&
    button(t(title), () => (page.dialog = name), {
      key: name,
      look: "quiet tool",
      picture,
      title: t(title),
      "aria-haspopup": "dialog",
    });
  return h(
    "header.bar",
    h(
      "p.brand",
      { class: game && !player && "in-game" },
      player ? avatar(0, player) : whistle(),
      player
        ? [h("span.unseen", t("join.you", you)), h("strong", { "aria-hidden": true }, player)]
        : h("strong", "Arbitre"),
    ),
    game && !player && h("p.game", t(`game.${game.game}`), " · ", word(`mode.${game.game}.${game.mode}`)),
    isHost && game?.fetching && h("p.game", game.fetching),
    microphone.lent ? sendingMark() : game && hearing(game.hearing, player),
    h("div.tools", Object.entries(DIALOGS).map(opener)),
  );
}

function hearing(state, player) {
  const hears = state === "listening" || state === "behind";
  // On a player's phone, "listening" would seem to mean that phone.
  if (hears && player) return null;
  return h(
    "p.ear",
    { class: hears && "on" },
    icon(hears ? "microphone" : "deaf"),
    h("span.label", t(`hearing.${state}`)),
    hears && isHost && levelMeter(),
  );
}

export function notices() {
  const link = ["lost", "closed"].includes(page.link) && t(`link.${page.link}`);
  const text = link || page.toast;
  return text && h("aside.toast", { key: "toast", class: link && "lasting" }, icon("warning"), h("p", unbroken(text)));
}

export function dialog() {
  const open = openDialog();
  const close = () => redraw({ dialog: "" });
  const onclick = (event) => void (event.target === event.currentTarget && close());
  return h(
    "dialog",
    {
      key: "dialog",
      class: page.dialog,
      "aria-labelledby": "dialog-title",
      onclose: ({ target }) => target.open || close(),
      onclick,
    },
    open &&
      h(
        "div.sheet",
        { key: page.dialog },
        h(
          "div.title",
          h("h2", { id: "dialog-title" }, t(open.title)),
          button(t("close"), close, { look: "quiet", picture: "cross" }),
        ),
        open.content(),
      ),
  );
}

/** After each redraw. A modal dialog silences all that is outside it, so the live region moves in. */
export function followDialog() {
  const element = document.querySelector("dialog");
  const wanted = Boolean(openDialog());
  if (!wanted) page.dialog = "";
  if (wanted === element.open && wanted === (region.parentNode === element)) return;
  region.replaceChildren();
  (wanted ? element : document.body).append(region);
  if (wanted && !element.open) element.showModal();
  else if (!wanted) element.close();
}
