// The set-up's list of players, their teams, and what each of them needs.

import { announce } from "./announcer.js";
import { colourOf } from "./board.js";
import { button, checkbox, delays, entry, select, speechRates, textSizes } from "./controls.js";
import { h } from "./dom.js";
import { addPlayers, chosenGame, draft, groupCount, inDuos, removePlayer, shuffle } from "./draft.js";
import { avatar } from "./icons.js";
import { seatMarks, seatOf } from "./roster.js";
import { capital, list, t, word } from "./words.js";

let adapting = null;

export function playersPanel() {
  const add = (typed) => {
    const added = addPlayers(typed);
    if (added.length) announce(t("setup.added", { players: list(added) }));
  };
  return h(
    "section.panel",
    h("h2", t("setup.players")),
    entry(t("setup.name"), t("setup.add"), add, {
      id: "names",
      hint: t("setup.name_hint"),
      look: "reply",
      maxlength: 500,
      autocapitalize: "words",
    }),
    draft.players.length > 0 && h("ul.players", draft.players.map(playerRow)),
    groupCount() > 0 &&
      draft.players.length > 2 &&
      button(t("setup.shuffle"), shuffle, { look: "quiet", picture: "shuffle" }),
  );
}

function playerRow(player, index) {
  const { name, group } = player;
  const seat = seatOf(name);
  const duos = inDuos();
  const groups = Array.from({ length: groupCount() }, (_, at) => [
    at + 1,
    duos ? t("setup.duo", { number: at + 1 }) : capital(word(`team.${at + 1}`)),
  ]);
  const open = adapting === player;
  const adapted =
    player.extra_seconds > 0 ||
    player.text_size !== 100 ||
    player.speech_rate !== 1 ||
    chosenGame().marks.some((mark) => player[mark]);
  const remove = () => {
    removePlayer(player);
    document.getElementById("names").focus();
  };
  return h(
    "li",
    { key: name, class: colourOf(group ? group - 1 : index) },
    avatar(duos || seat?.emblem ? 0 : group, name),
    h("strong", name),
    seat && seatMarks(seat),
    h(
      "div.row",
      groups.length > 0 &&
        select(t("setup.group", { player: name }), groups, group, (to) => (player.group = to), {
          unseen: true,
        }),
      button(t("setup.adapt", { player: name }), () => (adapting = open ? null : player), {
        look: `bare ${adapted ? "reply" : "quiet"}`,
        picture: "sliders",
        title: t("setup.adapt", { player: name }),
        "aria-expanded": open,
      }),
      button(t("setup.remove", { name }), remove, {
        look: "bare quiet",
        picture: "cross",
        title: t("setup.remove", { name }),
      }),
    ),
    open && needs(player),
  );
}

function needs(player) {
  const set = (option) => (value) => (player[option] = value);
  const extra = delays(player.extra_seconds).map((count) => [
    count,
    count ? word("unit.second", { count }) : t("setup.no_extra"),
  ]);
  return h(
    "div.needs",
    { role: "group", "aria-label": t("setup.adapt", { player: player.name }) },
    h(
      "div.fields",
      select(t("setup.extra_seconds"), extra, player.extra_seconds, set("extra_seconds")),
      select(t("comfort.text_size"), textSizes(player.text_size), player.text_size, set("text_size")),
      select(
        t("comfort.speech_rate"),
        speechRates(player.speech_rate),
        player.speech_rate,
        set("speech_rate"),
      ),
    ),
    chosenGame().marks.map((mark) => checkbox(t(`setup.${mark}`), Boolean(player[mark]), set(mark))),
  );
}
