"""Plays a game through examples/mcp_server.py, with the SDK's own client."""

import asyncio
import itertools
import re
import sys
from collections import Counter

from mcp import Client, StdioServerParameters


def score(code, guess):
    bul = sum(a == b for a, b in zip(code, guess, strict=True))
    return bul, (Counter(code) & Counter(guess)).total() - bul


async def main():
    command = ["examples/mcp_server.py", sys.argv[1]]
    server = StdioServerParameters(
        command=sys.executable, args=command, env={"no_proxy": "*"}
    )
    async with Client(server) as client:

        async def use(tool, is_error=False, **arguments):
            result = await client.call_tool(tool, arguments)
            assert result.is_error == is_error, result
            return result.content[0].text

        tools = (await client.list_tools()).tools
        assert [tool.name for tool in tools] == ["new_game", "guess", "board"]
        assert "Call new_game" in await use("board", is_error=True)
        text = await use("new_game")
        refusal = await use("guess", is_error=True, code="p p p p")
        assert "purple or pink" in refusal and "no turn" in refusal, refusal
        assert await use("board") == text

        colors = re.search(r"pegs of (.*?)\.", text)[1].split()
        codes = list(itertools.product(colors, repeat=4))
        while "Guesses left" in text:
            guess = codes[0]
            text = await use("guess", code=" ".join(guess))
            told = tuple(map(int, re.findall(r"(\d) bul, (\d) pgia", text)[-1]))
            codes = [code for code in codes if score(code, guess) == told]
        assert text.endswith("You won."), text
        assert "Call new_game" in await use("guess", is_error=True, code="r r r r")

        await use("new_game", preset="digits")
        for _ in range(12):
            if "Guesses left" not in (text := await use("guess", code="0123")):
                break
        assert set(re.findall(r"\d \d \d \d:", text)) == {"0 1 2 3:"}, text
        assert len(text.splitlines()[-1]) <= len("You lost."), text


asyncio.run(main())
