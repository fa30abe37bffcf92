"""`arbitre`, `arbitre play` and `arbitre resume`."""

from typing import Annotated, Literal

import typer

from assistant.cli import options
from assistant.languages.language import Language
from assistant.languages.messages import say

_MODES = "Konito: teams, coop, board or quiz. Watzit: classic, teams, duos or coop."


def play(
    game: options.Game,
    mode: Annotated[str | None, typer.Option(metavar="M", help=_MODES, show_default="the first")] = None,
    players: Annotated[str | None, typer.Option(metavar="A,B,C", help="The players' names.")] = None,
    team: Annotated[list[str] | None, typer.Option(metavar="A,B", help="A team or duo. Repeat it.")] = None,
    teams: Annotated[
        int | None, typer.Option(min=2, max=4, metavar="N", help="Share Konito's players among N teams.")
    ] = None,
    lang: options.Lang = None,
    deck: options.Decks = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="The same seed deals the same game.")] = None,
    in_order: Annotated[bool, typer.Option("--in-order", help="Deal the deck's rows as written.")] = False,
    turns: Annotated[int | None, typer.Option(min=1, metavar="N", help="Stop after N turns in all.")] = None,
    engine: options.Engine = None,
    box: Annotated[bool, typer.Option("--box", help="Use your boxed cards, typed in or not.")] = False,
    printed: Annotated[bool, typer.Option("--printed", help="Use the cards of `deck print`.")] = False,
    edition: Annotated[
        int | None,
        typer.Option(min=1000, max=9999, metavar="N", help="The four digits on the printed cards."),
    ] = None,
    greetings: Annotated[bool, typer.Option("--greetings", help="Learn each voice from a hello.")] = False,
    ending: Annotated[Literal["faces", "red"] | None, typer.Option(help="How Konito's teams ends.")] = None,
    describe: Annotated[bool, typer.Option("--describe", help="Watzit in words, not drawings.")] = False,
    child: Annotated[list[str] | None, typer.Option(metavar="NAME", help="A child, in Watzit.")] = None,
    pro: Annotated[list[str] | None, typer.Option(metavar="NAME", help="A pro, in Watzit.")] = None,
    no_reading: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A player who only guesses, in Konito.")
    ] = None,
    no_drawing: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A player who only guesses, in Watzit.")
    ] = None,
    recording: Annotated[
        list[str] | None,
        typer.Option(
            "--input",
            metavar="[NAME=]AUDIO",
            help="Hear this file, not the microphone. Repeat it with each player's own.",
        ),
    ] = None,
    output: options.Output = None,
    events: options.Events = None,
    force: options.Force = False,
    port: options.Port = None,
    no_browser: options.NoBrowser = False,
    plain: options.Plain = False,
) -> None:
    """Referee a game."""
    from assistant.cli import hosting
    from assistant.cli.inputs import input_in
    from assistant.cli.outputs import check_outputs
    from assistant.rules.registry import GAMES
    from assistant.runtime.preparing import Request
    from assistant.settings import load_settings

    if mode is not None and mode not in GAMES[game].modes:
        raise typer.BadParameter(
            say("cli.no_mode", game=game, modes=", ".join(GAMES[game].modes)), param_hint="--mode"
        )
    printed = printed or edition is not None
    if box and printed:
        raise typer.BadParameter(say("cli.box_or_printed"), param_hint="--box")
    how = options.Hosting(output, events, port, no_browser, plain)
    inputs = [input_in(text) for text in recording or ()]
    check_outputs(how, force, read=[*(given.path for given in inputs), *(deck or ())])
    lists = {
        "watzit.children": child,
        "watzit.pros": pro,
        "watzit.non_drawers": no_drawing,
        "konito.non_readers": no_reading,
    }
    flags: dict[str, object] = {"konito.ending": ending, "watzit.describe": describe, **lists}
    chosen = GAMES[game].modes[mode or GAMES[game].default_mode]
    if teams and (chosen.groups != "teams" or teams > chosen.most_teams or (team and len(team) != teams)):
        raise typer.BadParameter(say("cli.teams", teams=teams), param_hint="--teams")
    flags |= dict.fromkeys(filter(None, [chosen.count_option]), teams)
    flags |= dict.fromkeys(filter(None, [chosen.groups_option]), bool(teams))
    settings = load_settings().overridden(
        {
            "language": lang,
            "hearing.engine": engine,
            "hearing.greetings": greetings or None,
            "rules.printed": printed or None,
            **{f"rules.{name}": value or None for name, value in flags.items()},
        }
    )
    request = Request(
        game,
        mode or "",
        players=options.names_in(players or ""),
        teams=tuple(map(options.names_in, team or ())),
        decks=tuple(deck or ()),
        seed=seed,
        in_order=in_order,
        turns=turns,
        box=box,
        unattended=bool(inputs),
        edition=edition,
        notify=options.notify,
        named=tuple(
            name for key, names in lists.items() if key.startswith(f"{game}.") for name in names or ()
        ),
    )
    if inputs:
        hosting.host_recording(inputs, request, settings, how)
    else:
        hosting.host_new(request, settings, how)


def resume(
    number: Annotated[
        int | None,
        typer.Argument(metavar="[N]", help="Its number in `arbitre saved`.", show_default="the last played"),
    ] = None,
    engine: options.Engine = None,
    output: options.Output = None,
    events: options.Events = None,
    force: options.Force = False,
    port: options.Port = None,
    no_browser: options.NoBrowser = False,
    plain: options.Plain = False,
) -> None:
    """Carry on with an unfinished game, paused where it stopped."""
    from assistant.cli import hosting
    from assistant.cli.outputs import check_outputs
    from assistant.runtime.unfinished import reopen
    from assistant.settings import load_settings

    how = options.Hosting(output, events, port, no_browser, plain)
    settings = load_settings().overridden({"hearing.engine": engine})
    journal = reopen(number)
    if journal is None:
        raise say.error("cli.nothing_to_resume")
    check_outputs(how, force, read=[journal.slot.path if journal.slot else None])
    hosting.host_saved(journal, settings, how)


def set_up_and_play(lang: Language | None, how: options.Hosting) -> None:
    from assistant.cli.welcome import welcome
    from assistant.settings import load_settings

    welcome(load_settings().overridden({"language": lang}), how)
