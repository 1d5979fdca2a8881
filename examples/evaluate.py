"""Grades a policy on seeded games, and prints a table that is the same each time.

python3 examples/evaluate.py [--server URL] [--games N] [--policy FILE:FUNCTION] [--jsonl FILE]

A policy is `function(rules, history, rng)`, and returns a guess as a list or as text.
`history` has the server's reply to each earlier try: a turn, or a refusal with its `detail`.
"""

import argparse
import http.client
import itertools
import json
import math
import os
import random
import runpy
import statistics
import sys
import time
import urllib.parse
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

Json = dict[str, Any]
Policy = Callable[[Json, list[Json], random.Random], Sequence[str]]

BOARDS: dict[str, Json] = {
    "classic": {"preset": "classic"},
    "digits": {"preset": "digits"},
    "4x8": {"colors": 8},
    "super": {"preset": "super"},
}
# A policy that is refused this often in one game has lost it.
MOST_REFUSALS = 10
Z_95 = 1.96


class Server:
    def __init__(self, url: str, api_key: str | None) -> None:
        parts = urllib.parse.urlsplit(url if "://" in url else f"http://{url}")
        self.connection = (
            http.client.HTTPSConnection(parts.netloc, timeout=60)
            if parts.scheme == "https"
            else http.client.HTTPConnection(parts.netloc, timeout=60)
        )
        self.prefix = parts.path.rstrip("/")
        self.headers = {"X-Api-Key": api_key} if api_key else {}

    def post(self, path: str, body: Json, may_be_refused: bool = False) -> Json:
        try:
            reply = self.send(path, body)
        except ConnectionError:
            # The server closes a connection that a slow policy leaves idle.
            self.connection.close()
            reply = self.send(path, body)
        answer: Json = json.load(reply)
        if reply.status == 429:
            time.sleep(int(reply.headers["Retry-After"]))
            return self.post(path, body, may_be_refused)
        if reply.status >= 400 and not (may_be_refused and reply.status in (413, 422)):
            sys.exit(f"{path}: {answer['detail']}")
        return answer

    def send(self, path: str, body: Json) -> http.client.HTTPResponse:
        self.connection.request(
            "POST", self.prefix + path, json.dumps(body).encode(), self.headers
        )
        return self.connection.getresponse()


@dataclass
class Result:
    won: bool
    refused: int
    reviews: list[Json]
    transcript: Json


def any_code_that_fits(
    rules: Json, history: list[Json], rng: random.Random
) -> Sequence[str]:
    """The policy to beat."""

    def fits(code: Sequence[str], turn: Json) -> bool:
        bul = sum(a == b for a, b in zip(code, turn["guess"], strict=True))
        if bul != turn["bul"]:
            return False
        shared = (Counter(code) & Counter(turn["guess"])).total()
        return bool(shared - bul == turn["pgia"])

    codes = [
        code
        for code in itertools.product(rules["colors"], repeat=rules["length"])
        if (rules["repeats"] or len(set(code)) == len(code))
        and all(fits(code, turn) for turn in history)
    ]
    return rng.choice(codes)


def play(
    server: Server, policy: Policy, board: Json, seed: str, advice: bool
) -> Result:
    game = server.post("/games", {**board, "seed": seed})
    rng, status, refused = random.Random(seed), game["status"], 0
    history: list[Json] = []
    turns: list[Json] = []
    tries: list[Json] = []
    while status == "playing" and refused < MOST_REFUSALS:
        # With its turn, a guess that is sent twice counts once.
        body = {"guess": policy(game["rules"], history, rng), "turn": len(turns) + 1}
        reply = server.post(f"/games/{game['id']}/guesses", body, may_be_refused=True)
        history.append(reply)
        tries.append({"sent": body["guess"], "reply": reply})
        if "code" in reply:
            refused += 1
        else:
            turns.append(reply)
            status = reply["status"]
    request = {"rules": game["rules"], "guesses": turns, "advice": advice}
    reviews = server.post("/analysis", request)["turns"]
    is_over = status != "playing"
    end = turns[-1] if is_over else server.post(f"/games/{game['id']}/resign", {})
    facts = {"seed": seed, "rules": game["rules"], "status": end["status"]}
    transcript = {**facts, "secret": end["secret"], "tries": tries, "analysis": reviews}
    return Result(status == "won", refused, reviews, transcript)


def mean(values: Sequence[float]) -> str:
    """With its 95% interval, by the normal approximation."""
    if len(values) < 2:
        return f"{values[0]:.2f}" if values else "-"
    margin = Z_95 * statistics.stdev(values) / math.sqrt(len(values))
    return f"{statistics.fmean(values):.2f} ± {margin:.2f}"


def share(count: int, total: int) -> str:
    """With Wilson's 95% interval, which also holds at 0% and 100%."""
    centre = (count + Z_95**2 / 2) / (total + Z_95**2)
    margin = (
        Z_95
        * math.sqrt(count * (total - count) / total + Z_95**2 / 4)
        / (total + Z_95**2)
    )
    return f"{count / total:.0%} ({abs(centre - margin):.0%} to {centre + margin:.0%})"


def per_move(results: list[Result], field: str) -> list[float]:
    """Each game's mean, since the moves of one game are not independent."""
    games = (
        [move[field] for move in game.reviews if move[field] is not None]
        for game in results
    )
    return [statistics.fmean(moves) for moves in games if moves]


def row(name: str, results: list[Result]) -> list[str]:
    moves = [move for game in results for move in game.reviews]
    graded = sum(move["regret"] is not None for move in moves)
    return [
        name,
        share(sum(game.won for game in results), len(results)),
        mean([len(game.reviews) for game in results if game.won]),
        mean([game.refused for game in results]),
        mean(per_move(results, "bits_expected")),
        mean(per_move(results, "regret")),
        f"{graded} of {len(moves)}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--server", default="http://localhost:8080")
    parser.add_argument("--api-key")
    parser.add_argument("--games", type=int, default=50, help="on each board")
    parser.add_argument("--boards", nargs="+", choices=BOARDS, default=list(BOARDS))
    parser.add_argument("--policy", metavar="FILE:FUNCTION")
    parser.add_argument("--no-regret", action="store_true", help="far quicker")
    parser.add_argument(
        "--jsonl",
        metavar="FILE",
        default=os.devnull,
        help="keep each game's transcript",
    )
    args = parser.parse_args()
    if args.games < 1:
        parser.error("--games must be at least 1")
    policy: Policy = any_code_that_fits
    if args.policy:
        file, _, function = args.policy.rpartition(":")
        policy = (file and runpy.run_path(file).get(function)) or parser.error(
            "--policy must name a file and a function in it, as in mine.py:guess"
        )

    server = Server(args.server, args.api_key)
    print(
        "| board | wins | guesses a win | refused a game | bits a move | regret a move | moves with a regret |"
    )
    print("|---" * 7 + "|")
    with open(args.jsonl, "w", encoding="utf-8") as transcripts:
        for name in args.boards:
            results = []
            for number in range(args.games):
                seed = f"evaluate {number}"
                results.append(
                    play(server, policy, BOARDS[name], seed, not args.no_regret)
                )
                line = json.dumps({"board": name, **results[-1].transcript})
                print(line, file=transcripts, flush=True)
            print(f"| {' | '.join(row(name, results))} |", flush=True)


if __name__ == "__main__":
    try:
        main()
    except ConnectionRefusedError:
        sys.exit("Nothing answers there. Start bulpgia, or give --server URL.")
