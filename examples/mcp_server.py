"""An MCP server with which an assistant plays. docs/frontends.md has its configuration.

pip install mcp; python3 examples/mcp_server.py [URL of the server]
"""

import json
import os
import sys
import urllib.error
import urllib.request
from typing import Any, Literal

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError

SERVER = (sys.argv[1] if len(sys.argv) > 1 else "http://localhost:8080").rstrip("/")
RULES = """Bul Pgia, also known as Mastermind: find the hidden code.
Each guess is scored in bul (right color, right place) and pgia (right color, wrong place).
A score does not say which pegs earned it."""

mcp = MCPServer("bulpgia", instructions=RULES, log_level="WARNING")
# Kept from the model: with the id it could resign, and read the code.
game_path: str | None = None


def call(path: str, body: dict[str, Any] | None = None) -> Any:
    data = None if body is None else json.dumps(body).encode()
    headers = {"X-Api-Key": os.environ.get("BULPGIA_API_KEY", "")}
    try:
        request = urllib.request.Request(SERVER + path, data, headers)
        with urllib.request.urlopen(request, timeout=30) as reply:
            return json.load(reply)
    except urllib.error.HTTPError as refusal:
        is_problem = refusal.headers["Content-Type"] == "application/problem+json"
        problem = json.load(refusal) if is_problem else {"detail": str(refusal)}
        if problem.get("code") in ("game_over", "game_not_found"):
            raise ToolError("That game is over. Call new_game.") from None
        cost = " This cost no turn." if refusal.code == 422 else ""
        raise ToolError(problem["detail"] + cost) from None
    except OSError:
        advice = "Call board before you guess again."
        raise ToolError(f"The game server does not answer. {advice}") from None


def current_game() -> str:
    if game_path is None:
        raise ToolError("There is no game yet. Call new_game.")
    return game_path


@mcp.tool(description=f"Starts a game, in place of any earlier one. {RULES}")
def new_game(preset: Literal["classic", "easy", "super", "digits"] = "classic") -> str:
    global game_path
    game_path = f"/games/{call('/games', {'preset': preset})['id']}"
    return board()


@mcp.tool()
def guess(code: str) -> str:
    """Plays a guess: a color for each peg with spaces between, as in 'red blue red pink'."""
    call(f"{current_game()}/guesses", {"guess": code})
    return board()


@mcp.tool()
def board() -> str:
    """Shows the rules of the game, and its guesses and scores so far."""
    game = call(current_game())
    rules = game["rules"]
    repeats = "may repeat" if rules["repeats"] else "never repeat"
    lines = [f"{rules['length']} pegs of {' '.join(rules['colors'])}. They {repeats}."]
    lines += [
        f"{turn['turn']}. {' '.join(turn['guess'])}: {turn['bul']} bul, {turn['pgia']} pgia"
        for turn in game["guesses"]
    ]
    is_on = game["status"] == "playing"
    ending = (
        f"Guesses left: {game['guesses_left']}." if is_on else f"You {game['status']}."
    )
    return "\n".join([*lines, ending])


if __name__ == "__main__":
    mcp.run()
