"""A chat bot with no database. docs/frontends.md explains it.

Each line of its input is a message, CHANNEL USER TEXT. Join `answer` to your chat.

BULPGIA_API_KEY=... BOT_SECRET=... python3 examples/chat_bot.py [URL of the server]
"""

import contextlib
import hmac
import json
import os
import sys
import urllib.error
import urllib.request
from collections import Counter
from datetime import UTC, datetime, timedelta
from typing import Any

SERVER = sys.argv[1] if len(sys.argv) > 1 else "http://localhost:8080"
HELP = "Say board, new, guess CODE, race [CODE], link, standings or week."


def call(method: str, path: str, **body: Any) -> Any:
    data = json.dumps(body).encode() if method == "POST" else None
    headers = {"X-Api-Key": os.environ["BULPGIA_API_KEY"]}
    request = urllib.request.Request(SERVER + path, data, headers, method=method)
    with urllib.request.urlopen(request, timeout=10) as reply:
        return json.loads(reply.read() or "null")


def secret_for(*name: str) -> str:
    key = os.environ["BOT_SECRET"].encode()
    return hmac.digest(key, json.dumps(name).encode(), "sha256").hex()


def channel_game(channel: str) -> Any:
    return call("POST", "/games", key=secret_for("channel", channel))


def next_game(channel: str) -> Any:
    game = channel_game(channel)
    if game["status"] != "playing":
        with contextlib.suppress(urllib.error.HTTPError):  # Another may be first.
            call("DELETE", f"/games/{game['id']}")
    return channel_game(channel)


def guess(game: Any, user: str, code: str) -> Any:
    path, turn = f"/games/{game['id']}", len(game["guesses"]) + 1
    by = None if "room_id" in game else user[:64]  # A seat has its name already.
    call("POST", f"{path}/guesses", guess=code, turn=turn, by=by)
    return call("GET", path)


def daily_room(channel: str, date: str) -> Any:
    end = datetime.fromisoformat(f"{date}T00:00Z") + timedelta(days=1)
    seconds = max(1, int((end - datetime.now(UTC)).total_seconds()))
    key = secret_for("room", channel, date)
    rules = {"own_codes": True, "invite_only": True, "max_players": 1000}
    settings = {"key": key, "title": channel[:64], "time_limit": seconds}
    return call("POST", "/rooms", **settings, **rules)["room"]


def game_in_room(room: Any, user: str) -> Any:
    path, token = f"/rooms/{room['id']}/players", secret_for("player", room["id"], user)
    return call("POST", path, name=user[:64], token=token)["game"]


def seat_link(room: Any, user: str) -> str:
    page = (call("GET", "/about")["public_url"] or SERVER).rstrip("/")
    return f"{page}/#/room/{room['id']}/seat/{secret_for('player', room['id'], user)}"


def week(channel: str) -> list[str]:
    points: Counter[str] = Counter()
    for days in range(7):
        date = datetime.now(UTC).date() - timedelta(days)
        for player in daily_room(channel, date.isoformat())["players"]:
            points[player["name"]] += player["points"]
    return [f"{name}: {total} points" for name, total in points.most_common()]


def board(game: Any) -> list[str]:
    rows = [
        f"{turn.get('by', 'You')}: {' '.join(turn['guess'])}: {turn['bul']} bul, {turn['pgia']} pgia"
        for turn in game["guesses"]
    ]
    if game["status"] == "playing":
        colors = " ".join(game["rules"]["colors"])
        return [*rows, f"{game['guesses_left']} guesses left. Colors: {colors}"]
    return [*rows, f"The game is {game['status']}."]


def standings(room: Any) -> list[str]:
    return [
        f"{player['rank'] or '-'}. {player['name']}: {player['status']}, turn {player['turns']}"
        for player in room["players"]
    ] or ["Nobody has raced today."]


def answer(channel: str, user: str, text: str) -> list[str]:
    command, _, code = text.strip().partition(" ")
    today = datetime.now(UTC).date().isoformat()
    try:
        match command.lower():
            case "board" | "guess":
                game = channel_game(channel)
            case "new":
                return board(next_game(channel))
            case "race":
                game = game_in_room(daily_room(channel, today), user)
            case "link":
                room = daily_room(channel, today)
                game_in_room(room, user)
                return [f"For {user} alone: {seat_link(room, user)}"]
            case "standings":
                return standings(daily_room(channel, today))
            case "week":
                return week(channel) or ["Nobody has raced this week."]
            case _:
                return [HELP]
        is_guess = code and game["status"] == "playing"
        return board(guess(game, user, code) if is_guess else game)
    except urllib.error.HTTPError as refusal:
        is_problem = refusal.headers["Content-Type"] == "application/problem+json"
        return [json.load(refusal)["detail"] if is_problem else str(refusal)]
    except OSError:
        return [
            "The game server does not answer. Look at the board before you guess again."
        ]


if __name__ == "__main__":
    for line in sys.stdin:
        channel, user, text = [*line.split(maxsplit=2), "", "", ""][:3]
        print(*answer(channel, user, text), sep="\n", flush=True)
