openapi: 3.1.0
info:
  title: Bul Pgia
  description: |-
    A code-breaking game. Start one with `POST /games`, then send guesses to `POST /games/{id}/guesses`.
    Each is scored in **bul** (right color, right place) and **pgia** (right color, wrong place).

    A body is read as JSON, or as a form such as `length=5&colors=8`, whatever its `Content-Type`. An
    empty one is `{}`, and `null` means absent. An unknown field is refused by name. A query parameter is
    ignored, unless it names a field of the body.

    Every error is `application/problem+json` with a stable `code`. Clients must expect new
    fields. An enum that may gain values is typed as a string, with
    its present values in `x-extensible-enum`.

    Each `POST` says whether it is safe to repeat after a lost reply.
  version: 0.2.0
paths:
  /games:
    post:
      tags:
      - Games
      summary: Start a game
      description: |-
        Safe to repeat only with a `key`. Without one, each request starts another.

        With the query parameter `?text` it answers in `text/plain`, with the same status, for a person with curl: the board, and the command for the next step. An error is then its `detail`.
      operationId: create_game
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewGame'
      responses:
        '200':
          description: The game that `key` already has, as it is now.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
        '201':
          description: The new game.
          headers:
            Location:
              schema:
                type: string
              description: The game's path.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
        '400':
          description: '`invalid_json`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`: the API key is wrong, or is needed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`game_not_found`: `from` names no game.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`game_not_over`: the game in `from` does not show its secret yet.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`body_too_large`: past 64 KiB.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`, `invalid_rules`, an error in `secret`, or `too_complex` for a large evasive game or puzzle.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '500':
          description: '`internal`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy`, `server_full` or `store_unavailable`. After the last, a change may have applied all the same.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      x-plain-text: true
  /games/{id}:
    get:
      tags:
      - Games
      summary: Read a game
      description: 'With the query parameter `?text` it answers in `text/plain`, with the same status, for a person with curl: the board, and the command for the next step. An error is then its `detail`.'
      operationId: get_game
      parameters:
      - name: id
        in: path
        description: The id from the reply that created it.
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: The game.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
        '401':
          description: '`unauthorized`: the API key is wrong, or is needed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`game_not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '500':
          description: '`internal`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy`, `server_full` or `store_unavailable`. After the last, a change may have applied all the same.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      x-plain-text: true
    delete:
      tags:
      - Games
      summary: Delete a game
      description: In a lobby this frees the place. Later in a room it resigns, and the standing stays.
      operationId: delete_game
      parameters:
      - name: id
        in: path
        description: The id from the reply that created it.
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '204':
          description: It is gone.
        '401':
          description: '`unauthorized`: the API key is wrong, or is needed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`game_not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '500':
          description: '`internal`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy`, `server_full` or `store_unavailable`. After the last, a change may have applied all the same.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /games/{id}/guesses:
    post:
      tags:
      - Games
      summary: Guess
      description: |-
        A refused guess never costs a turn.

        Safe to repeat only with `turn`. Without it, each request plays a turn.

        With the query parameter `?text` it answers in `text/plain`, with the same status, for a person with curl: the board, and the command for the next step. An error is then its `detail`.
      operationId: guess
      parameters:
      - name: id
        in: path
        description: The id from the reply that created it.
        required: true
        schema:
          type: string
          format: uuid
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GuessRequest'
        required: true
      responses:
        '200':
          description: The score.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GuessResult'
        '400':
          description: '`invalid_json`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`: the API key is wrong, or is needed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`game_not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`game_over`, `room_not_started`, or `turn_conflict` with `expected_turn`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`body_too_large`: past 64 KiB.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`wrong_length`, `unknown_color`, `ambiguous_color`, `repeated_color`, `hard_mode` or `invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`: only with `by`, on a memory store that has used half of its bytes.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '500':
          description: '`internal`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy`, `server_full` or `store_unavailable`. After the last, a change may have applied all the same.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      x-plain-text: true
  /games/{id}/resign:
    post:
      tags:
      - Games
      summary: Give up
      description: |-
        Safe to repeat.

        With the query parameter `?text` it answers in `text/plain`, with the same status, for a person with curl: the board, and the command for the next step. An error is then its `detail`.
      operationId: resign_game
      parameters:
      - name: id
        in: path
        description: The id from the reply that created it.
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: The game, lost. It has its secret, unless a room still hides that.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
        '400':
          description: '`invalid_json`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`: the API key is wrong, or is needed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`game_not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`game_over` if it had ended in another way, or `room_not_started`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`body_too_large`: past 64 KiB.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '500':
          description: '`internal`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy`, `server_full` or `store_unavailable`. After the last, a change may have applied all the same.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      x-plain-text: true
  /games/{id}/hints:
    post:
      tags:
      - Games
      summary: Ask for a hint
      description: |-
        What `/solve` plays in this position. Each position counts once in `hints_used`.

        Safe to repeat until the next guess, after which it counts again.

        With the query parameter `?text` it answers in `text/plain`, with the same status, for a person with curl: the board, and the command for the next step. An error is then its `detail`.
      operationId: hint
      parameters:
      - name: id
        in: path
        description: The id from the reply that created it.
        required: true
        schema:
          type: string
          format: uuid
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/HintRequest'
      responses:
        '200':
          description: The advice.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Advice'
        '400':
          description: '`invalid_json`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`: the API key is wrong, or is needed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`game_not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`game_over`, `room_not_started` or `hints_off`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`body_too_large`: past 64 KiB.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`, or `too_complex` if the search ran out of its budget.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '500':
          description: '`internal`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy`, `server_full` or `store_unavailable`. After the last, a change may have applied all the same.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      x-plain-text: true
  /games/{id}/analysis:
    get:
      tags:
      - Games
      summary: Analyse a finished game
      operationId: analyse
      parameters:
      - name: id
        in: path
        description: The id from the reply that created it.
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: Each guess beside best play.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Analysis'
        '401':
          description: '`unauthorized`: the API key is wrong, or is needed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`game_not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`game_not_over`: the game does not show its secret yet.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`too_complex`: the board has more than 16,777,216 codes.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '500':
          description: '`internal`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy`, `server_full` or `store_unavailable`. After the last, a change may have applied all the same.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /games/{id}/events:
    get:
      tags:
      - Games
      summary: Follow a game
      description: |-
        Each event is unnamed, its data is the whole game, and its id is the `version`; versions may be
        skipped. The first comes on connecting, and a comment every 15 seconds. The stream ends once
        the secret shows, which in a room can be after the game.
      operationId: game_events
      parameters:
      - name: id
        in: path
        description: The id from the reply that created it.
        required: true
        schema:
          type: string
          format: uuid
      - name: Last-Event-ID
        in: header
        description: The last version seen.
        required: false
        schema:
          type: string
      - name: lastEventId
        in: query
        description: The same, for clients that cannot set the header.
        required: false
        schema:
          type: string
      responses:
        '200':
          description: The stream. This is the data of each event.
          content:
            text/event-stream:
              schema:
                $ref: '#/components/schemas/Game'
        '204':
          description: The game is over, and `Last-Event-ID` is its final version.
        '401':
          description: '`unauthorized`: the API key is wrong, or is needed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`game_not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '500':
          description: '`internal`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy`, `server_full` or `store_unavailable`. After the last, a change may have applied all the same.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /games/{id}/position:
    post:
      tags:
      - Games
      summary: See what a game's scores say
      description: |-
        It counts in `hints_used`, as a hint in this position does.

        Safe to repeat until the next guess, after which it counts again.
      operationId: game_position
      parameters:
      - name: id
        in: path
        description: The id from the reply that created it.
        required: true
        schema:
          type: string
          format: uuid
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GamePositionRequest'
      responses:
        '200':
          description: The position.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Position'
        '400':
          description: '`invalid_json`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`: the API key is wrong, or is needed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`game_not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`game_over`, `room_not_started` or `hints_off`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`body_too_large`: past 64 KiB.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`, an error in `guess`, or `too_complex` if the search ran out of its budget.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '500':
          description: '`internal`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy`, `server_full` or `store_unavailable`. After the last, a change may have applied all the same.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /position:
    post:
      tags:
      - Solver
      summary: See what some scores say
      description: Safe to repeat.
      operationId: position
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PositionRequest'
      responses:
        '200':
          description: The position.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Position'
        '400':
          description: '`invalid_json`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`: the API key is wrong, or is needed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`body_too_large`: past 64 KiB.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`contradiction` with `turn` and `suspects`, `too_complex`, `invalid_request`, `invalid_rules`, or an error in a guess.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '500':
          description: '`internal`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy`, `server_full` or `store_unavailable`. After the last, a change may have applied all the same.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /games/{id}/watch:
    post:
      tags:
      - Watching
      summary: Share a game for watching
      description: Safe to repeat.
      operationId: share_game
      parameters:
      - name: id
        in: path
        description: The id from the reply that created it.
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: The id to watch it by.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WatchLink'
        '400':
          description: '`invalid_json`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`: the API key is wrong, or is needed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`game_not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`game_not_over`: it is in a room that has not finished.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`body_too_large`: past 64 KiB.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '500':
          description: '`internal`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy`, `server_full` or `store_unavailable`. After the last, a change may have applied all the same.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /watch/{watch_id}:
    get:
      tags:
      - Watching
      summary: Watch a game
      operationId: watch_game
      parameters:
      - name: watch_id
        in: path
        description: From `POST /games/{id}/watch`.
        required: true
        schema:
          type: string
      responses:
        '200':
          description: The game as its player sees it.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WatchedGame'
        '401':
          description: '`unauthorized`: the API key is wrong, or is needed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`game_not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '500':
          description: '`internal`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy`, `server_full` or `store_unavailable`. After the last, a change may have applied all the same.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /watch/{watch_id}/events:
    get:
      tags:
      - Watching
      summary: Follow a watched game
      operationId: watch_events
      parameters:
      - name: watch_id
        in: path
        description: From `POST /games/{id}/watch`.
        required: true
        schema:
          type: string
      - name: Last-Event-ID
        in: header
        description: The last version seen.
        required: false
        schema:
          type: string
      - name: lastEventId
        in: query
        description: The same, for clients that cannot set the header.
        required: false
        schema:
          type: string
      responses:
        '200':
          description: The stream. This is the data of each event.
          content:
            text/event-stream:
              schema:
                $ref: '#/components/schemas/WatchedGame'
        '204':
          description: The game is over, and `Last-Event-ID` is its final version.
        '401':
          description: '`unauthorized`: the API key is wrong, or is needed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`game_not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '500':
          description: '`internal`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy`, `server_full` or `store_unavailable`. After the last, a change may have applied all the same.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /duels:
    post:
      tags:
      - Duels
      summary: Start a duel
      description: |-
        Send the duel's id to the other player, and keep the token.

        Safe to repeat only with a `key`. Without one, each request starts another.
      operationId: create_duel
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewDuel'
      responses:
        '200':
          description: Seat 0 of the duel that `key` already has.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Seat'
        '201':
          description: Seat 0.
          headers:
            Location:
              schema:
                type: string
              description: The duel's path.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Seat'
        '400':
          description: '`invalid_json`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`: the first request with this `key` had another `token`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`body_too_large`: past 64 KiB.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`, `invalid_rules`, an error in `secret`, or `too_complex` for a computer in hard mode on more than 16,777,216 codes.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '500':
          description: '`internal`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy`, `server_full` or `store_unavailable`. After the last, a change may have applied all the same.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /duels/{id}:
    get:
      tags:
      - Duels
      summary: Read a duel
      description: With a token it also has `seat`, and that player's `secret`.
      operationId: get_duel
      parameters:
      - name: id
        in: path
        description: The id from the reply that created it.
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: The duel.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Duel'
        '401':
          description: '`unauthorized`: the token is missing or wrong, or the API key is wrong.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`duel_not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '500':
          description: '`internal`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy`, `server_full` or `store_unavailable`. After the last, a change may have applied all the same.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - token: []
      - token_header: []
    delete:
      tags:
      - Duels
      summary: Delete a duel
      description: This takes an API key.
      operationId: delete_duel
      parameters:
      - name: id
        in: path
        description: The id from the reply that created it.
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '204':
          description: It is gone.
        '401':
          description: '`unauthorized`: the API key is wrong, or is needed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`duel_not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '500':
          description: '`internal`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy`, `server_full` or `store_unavailable`. After the last, a change may have applied all the same.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /duels/{id}/players:
    post:
      tags:
      - Duels
      summary: Join a duel
      description: Safe to repeat only with a `token` of your own.
      operationId: join_duel
      parameters:
      - name: id
        in: path
        description: The id from the reply that created it.
        required: true
        schema:
          type: string
          format: uuid
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewPlayer'
      responses:
        '201':
          description: Your seat.
          headers:
            Location:
              schema:
                type: string
              description: The duel's path.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Seat'
        '400':
          description: '`invalid_json`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`: the API key is wrong, or is needed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`duel_not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`duel_full`, or `game_over` if it was cancelled.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`body_too_large`: past 64 KiB.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`, or an error in `secret`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '500':
          description: '`internal`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy`, `server_full` or `store_unavailable`. After the last, a change may have applied all the same.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /duels/{id}/guesses:
    post:
      tags:
      - Duels
      summary: Guess in a duel
      description: |-
        Each player guesses once in a round, in either order. The computer moves in the same write.

        Safe to repeat only with `turn`. Without it, each request plays a turn.
      operationId: guess_in_duel
      parameters:
      - name: id
        in: path
        description: The id from the reply that created it.
        required: true
        schema:
          type: string
          format: uuid
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GuessRequest'
        required: true
      responses:
        '200':
          description: The score, and the duel.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DuelGuessResult'
        '400':
          description: '`invalid_json`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`: the token is missing or wrong, or the API key is wrong.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`duel_not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`duel_not_started`, `already_guessed`, `game_over`, or `turn_conflict` with `expected_turn`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`body_too_large`: past 64 KiB.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`wrong_length`, `unknown_color`, `ambiguous_color`, `repeated_color`, `hard_mode` or `invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '500':
          description: '`internal`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy`, `server_full` or `store_unavailable`. After the last, a change may have applied all the same.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - token: []
      - token_header: []
  /duels/{id}/resign:
    post:
      tags:
      - Duels
      summary: Give up a duel
      description: |-
        While it is `waiting`, this cancels it.

        Safe to repeat.
      operationId: resign_duel
      parameters:
      - name: id
        in: path
        description: The id from the reply that created it.
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: The finished duel.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Duel'
        '400':
          description: '`invalid_json`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`: the token is missing or wrong, or the API key is wrong.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`duel_not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`game_over`: it had ended in another way.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`body_too_large`: past 64 KiB.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '500':
          description: '`internal`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy`, `server_full` or `store_unavailable`. After the last, a change may have applied all the same.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - token: []
      - token_header: []
  /duels/{id}/cancel:
    post:
      tags:
      - Duels
      summary: Cancel a duel
      description: |-
        Calls off a duel that is `waiting`. Unlike giving up, it never loses one that has just started.

        Safe to repeat.
      operationId: cancel_duel
      parameters:
      - name: id
        in: path
        description: The id from the reply that created it.
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: The cancelled duel.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Duel'
        '400':
          description: '`invalid_json`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`: the token is missing or wrong, or the API key is wrong.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`duel_not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`duel_full`: the other seat was filled.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`body_too_large`: past 64 KiB.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '500':
          description: '`internal`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy`, `server_full` or `store_unavailable`. After the last, a change may have applied all the same.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - token: []
      - token_header: []
  /duels/{id}/rematch:
    post:
      tags:
      - Duels
      summary: Play again
      description: |-
        The first to ask opens the rematch and the second fills it, each in the old seat with the old
        token. The old duel gains `rematch_id`. If that rematch is cancelled, asking again opens another.

        Safe to repeat, unless the rematch was cancelled meanwhile.
      operationId: rematch
      parameters:
      - name: id
        in: path
        description: The id from the reply that created it.
        required: true
        schema:
          type: string
          format: uuid
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RematchRequest'
      responses:
        '201':
          description: Your seat in the rematch.
          headers:
            Location:
              schema:
                type: string
              description: The rematch's path.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Seat'
        '400':
          description: '`invalid_json`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`: the token is missing or wrong, or the API key is wrong.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`duel_not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`game_not_over`, or `duel_not_started` if this duel was cancelled.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`body_too_large`: past 64 KiB.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`, or an error in `secret`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '500':
          description: '`internal`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy`, `server_full` or `store_unavailable`. After the last, a change may have applied all the same.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - token: []
      - token_header: []
  /duels/{id}/events:
    get:
      tags:
      - Duels
      summary: Follow a duel
      description: |-
        As for a game. It needs no token, and shows no secret before the end. The stream goes on until
        the duel is cancelled or has a `rematch_id`.
      operationId: duel_events
      parameters:
      - name: id
        in: path
        description: The id from the reply that created it.
        required: true
        schema:
          type: string
          format: uuid
      - name: Last-Event-ID
        in: header
        description: The last version seen.
        required: false
        schema:
          type: string
      - name: lastEventId
        in: query
        description: The same, for clients that cannot set the header.
        required: false
        schema:
          type: string
      responses:
        '200':
          description: The stream. This is the data of each event.
          content:
            text/event-stream:
              schema:
                $ref: '#/components/schemas/Duel'
        '204':
          description: The duel cannot change any more, and `Last-Event-ID` is its final version.
        '401':
          description: '`unauthorized`: the API key is wrong, or is needed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`duel_not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '500':
          description: '`internal`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy`, `server_full` or `store_unavailable`. After the last, a change may have applied all the same.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /rooms:
    post:
      tags:
      - Rooms
      summary: Open a room
      description: |-
        Send the room's id to the players, and keep the token. The host joins like anyone else.

        Safe to repeat only with a `key`. Without one, each request starts another.
      operationId: create_room
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewRoom'
      responses:
        '200':
          description: The room that `key` already has, as it is now.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/HostedRoom'
        '201':
          description: The room.
          headers:
            Location:
              schema:
                type: string
              description: The room's path.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/HostedRoom'
        '400':
          description: '`invalid_json`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`: the first request with this `key` had another `token`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`game_not_found`: `from` names no game.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`game_not_over`: the game in `from` does not show its secret yet.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`body_too_large`: past 64 KiB.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`, `invalid_rules`, or an error in `secret`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '500':
          description: '`internal`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy`, `server_full` or `store_unavailable`. After the last, a change may have applied all the same.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /rooms/{id}:
    get:
      tags:
      - Rooms
      summary: Read a room
      operationId: get_room
      parameters:
      - name: id
        in: path
        description: The id from the reply that created it.
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: The room.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Room'
        '401':
          description: '`unauthorized`: the token is missing or wrong, or the API key is wrong.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`room_not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '500':
          description: '`internal`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy`, `server_full` or `store_unavailable`. After the last, a change may have applied all the same.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - token: []
      - token_header: []
    delete:
      tags:
      - Rooms
      summary: Delete a room
      operationId: delete_room
      parameters:
      - name: id
        in: path
        description: The id from the reply that created it.
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '204':
          description: It is gone, and so are its games.
        '401':
          description: '`unauthorized`: the token is missing or wrong, or the API key is wrong.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`room_not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '500':
          description: '`internal`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy`, `server_full` or `store_unavailable`. After the last, a change may have applied all the same.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - token: []
      - api_key: []
      - token_header: []
  /rooms/{id}/events:
    get:
      tags:
      - Rooms
      summary: Follow a room
      description: |-
        As for a game, and as a stranger sees it. There are at most four events a second, each with the
        first 100 `players`. The stream ends when the room gains `next_room_id`.
      operationId: room_events
      parameters:
      - name: id
        in: path
        description: The id from the reply that created it.
        required: true
        schema:
          type: string
          format: uuid
      - name: Last-Event-ID
        in: header
        description: The last version seen.
        required: false
        schema:
          type: string
      - name: lastEventId
        in: query
        description: The same, for clients that cannot set the header.
        required: false
        schema:
          type: string
      responses:
        '200':
          description: The stream. This is the data of each event.
          content:
            text/event-stream:
              schema:
                $ref: '#/components/schemas/Room'
        '204':
          description: The room has a next round, and `Last-Event-ID` is its final version.
        '401':
          description: '`unauthorized`: the API key is wrong, or is needed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`room_not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '500':
          description: '`internal`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy`, `server_full` or `store_unavailable`. After the last, a change may have applied all the same.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /rooms/{id}/players:
    post:
      tags:
      - Rooms
      summary: Join a room
      description: |-
        The game is an ordinary one, played on the `/games` routes. In a room that is `invite_only`, a new
        player's join needs the host's token in the header, or an API key.

        Safe to repeat only with a `token` of your own.
      operationId: join_room
      parameters:
      - name: id
        in: path
        description: The id from the reply that created it.
        required: true
        schema:
          type: string
          format: uuid
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewRoomPlayer'
      responses:
        '201':
          description: Your place.
          headers:
            Location:
              schema:
                type: string
              description: Your game's path.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RoomPlace'
        '400':
          description: '`invalid_json`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`: this token has lost its seat, or the room is `invite_only`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`room_not_found`, or `game_not_found` if this token''s game was deleted.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`room_full`, or `room_closed` if it is finished or its door is shut.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`body_too_large`: past 64 KiB.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '500':
          description: '`internal`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy`, `server_full` or `store_unavailable`. After the last, a change may have applied all the same.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - token: []
      - api_key: []
      - token_header: []
  /rooms/{id}/players/{player}:
    get:
      tags:
      - Rooms
      summary: Read a player's standing
      description: |-
        It has `guesses` for that player's own token, for a host who `host_sees`, and for all once the
        room is finished.
      operationId: get_player
      parameters:
      - name: id
        in: path
        description: The id from the reply that created it.
        required: true
        schema:
          type: string
          format: uuid
      - name: player
        in: path
        description: A player's number.
        required: true
        schema:
          type: integer
          minimum: 0
      responses:
        '200':
          description: The standing.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Standing'
        '401':
          description: '`unauthorized`: the token is missing or wrong, or the API key is wrong.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`room_not_found` or `player_not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '500':
          description: '`internal`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy`, `server_full` or `store_unavailable`. After the last, a change may have applied all the same.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - token: []
      - token_header: []
    delete:
      tags:
      - Rooms
      summary: Remove a player
      description: Also once the room is finished. Only this round changes, and its ranks close up.
      operationId: remove_player
      parameters:
      - name: id
        in: path
        description: The id from the reply that created it.
        required: true
        schema:
          type: string
          format: uuid
      - name: player
        in: path
        description: A player's number.
        required: true
        schema:
          type: integer
          minimum: 0
      responses:
        '204':
          description: The standing and the game are gone, the place is free, and that token is refused.
        '401':
          description: '`unauthorized`: the token is missing or wrong, or the API key is wrong.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`room_not_found` or `player_not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '500':
          description: '`internal`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy`, `server_full` or `store_unavailable`. After the last, a change may have applied all the same.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - token: []
      - api_key: []
      - token_header: []
  /rooms/{id}/players/{player}/name:
    post:
      tags:
      - Rooms
      summary: Rename a player
      description: |-
        Also once the room is finished. Only this round changes.

        Safe to repeat.
      operationId: rename_player
      parameters:
      - name: id
        in: path
        description: The id from the reply that created it.
        required: true
        schema:
          type: string
          format: uuid
      - name: player
        in: path
        description: A player's number.
        required: true
        schema:
          type: integer
          minimum: 0
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewName'
        required: true
      responses:
        '200':
          description: The standing.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Standing'
        '400':
          description: '`invalid_json`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`: the token is missing or wrong, or the API key is wrong.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`room_not_found` or `player_not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`body_too_large`: past 64 KiB.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '500':
          description: '`internal`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy`, `server_full` or `store_unavailable`. After the last, a change may have applied all the same.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - token: []
      - api_key: []
      - token_header: []
  /rooms/{id}/players/{player}/token:
    post:
      tags:
      - Rooms
      summary: Hand a seat over
      description: |-
        The seat, with its game and points, now belongs to this token, and a join with it gives the game.
        The old token is refused, and the game gets a new id, unless the room was opened before 0.2.0.

        Safe to repeat.
      operationId: hand_over_seat
      parameters:
      - name: id
        in: path
        description: The id from the reply that created it.
        required: true
        schema:
          type: string
          format: uuid
      - name: player
        in: path
        description: A player's number.
        required: true
        schema:
          type: integer
          minimum: 0
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewToken'
        required: true
      responses:
        '200':
          description: The standing.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Standing'
        '400':
          description: '`invalid_json`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`: the token is missing or wrong, or the API key is wrong.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`room_not_found` or `player_not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`body_too_large`: past 64 KiB.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`, with the reason `conflict` if the token has another seat.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`: only on a store that is more than half full.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '500':
          description: '`internal`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy`, `server_full` or `store_unavailable`. After the last, a change may have applied all the same.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - token: []
      - token_header: []
  /rooms/{id}/start:
    post:
      tags:
      - Rooms
      summary: Start play
      description: Safe to repeat, though once the room is finished it is `room_closed`.
      operationId: start_room
      parameters:
      - name: id
        in: path
        description: The id from the reply that created it.
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: The room.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Room'
        '400':
          description: '`invalid_json`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`: the token is missing or wrong, or the API key is wrong.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`room_not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`room_closed`: it is finished.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`body_too_large`: past 64 KiB.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '500':
          description: '`internal`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy`, `server_full` or `store_unavailable`. After the last, a change may have applied all the same.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - token: []
      - token_header: []
  /rooms/{id}/lock:
    post:
      tags:
      - Rooms
      summary: Shut the door
      description: |-
        Nobody new may join, and the room finishes when every game in it is over.

        Safe to repeat, though once the room is finished it is `room_closed`.
      operationId: lock_room
      parameters:
      - name: id
        in: path
        description: The id from the reply that created it.
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: The room.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Room'
        '400':
          description: '`invalid_json`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`: the token is missing or wrong, or the API key is wrong.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`room_not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`room_closed`: it is finished.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`body_too_large`: past 64 KiB.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '500':
          description: '`internal`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy`, `server_full` or `store_unavailable`. After the last, a change may have applied all the same.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - token: []
      - token_header: []
  /rooms/{id}/unlock:
    post:
      tags:
      - Rooms
      summary: Open the door again
      description: |-
        However it was shut. A repeated `start` does not shut it again.

        Safe to repeat, though once the room is finished it is `room_closed`.
      operationId: unlock_room
      parameters:
      - name: id
        in: path
        description: The id from the reply that created it.
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: The room.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Room'
        '400':
          description: '`invalid_json`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`: the token is missing or wrong, or the API key is wrong.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`room_not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`room_closed`: it is finished.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`body_too_large`: past 64 KiB.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '500':
          description: '`internal`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy`, `server_full` or `store_unavailable`. After the last, a change may have applied all the same.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - token: []
      - token_header: []
  /rooms/{id}/close:
    post:
      tags:
      - Rooms
      summary: Finish the room
      description: |-
        Games still in play are lost, with `closed`.

        Safe to repeat.
      operationId: close_room
      parameters:
      - name: id
        in: path
        description: The id from the reply that created it.
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: The room, with its secret.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Room'
        '400':
          description: '`invalid_json`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`: the token is missing or wrong, or the API key is wrong.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`room_not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`body_too_large`: past 64 KiB.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '500':
          description: '`internal`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy`, `server_full` or `store_unavailable`. After the last, a change may have applied all the same.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - token: []
      - token_header: []
  /rooms/{id}/next:
    post:
      tags:
      - Rooms
      summary: Open the next round
      description: |-
        A new room with the same settings and host token. This one gains `next_room_id`.

        Safe to repeat. The first request decides, whatever `secret` or `keep_players` a later one has.
        If that round has been deleted or has expired, another is opened.
      operationId: next_round
      parameters:
      - name: id
        in: path
        description: The id from the reply that created it.
        required: true
        schema:
          type: string
          format: uuid
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NextRound'
      responses:
        '201':
          description: The next room.
          headers:
            Location:
              schema:
                type: string
              description: Its path.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/HostedRoom'
        '400':
          description: '`invalid_json`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`: the token is missing or wrong, or the API key is wrong.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`room_not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`game_not_over`: this room has not finished.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`body_too_large`: past 64 KiB.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`, or an error in `secret`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '500':
          description: '`internal`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy`, `server_full` or `store_unavailable`. After the last, a change may have applied all the same.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - token: []
      - token_header: []
  /rooms/{id}/results.csv:
    get:
      tags:
      - Rooms
      summary: Download the results
      operationId: results
      parameters:
      - name: id
        in: path
        description: The id from the reply that created it.
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: The standings, in UTF-8 with a byte-order mark. A name that could run as a formula starts with an apostrophe.
          content:
            text/csv:
              schema:
                type: string
        '401':
          description: '`unauthorized`: the API key is wrong, or is needed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`room_not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '500':
          description: '`internal`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy`, `server_full` or `store_unavailable`. After the last, a change may have applied all the same.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /rooms/{id}/qr.svg:
    get:
      tags:
      - Rooms
      summary: Draw the invitation
      description: With `?as=seat` or `?as=host` and a token, it draws the link that carries that token. Show that to nobody else.
      operationId: qr_code
      parameters:
      - name: id
        in: path
        description: The id from the reply that created it.
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: The page's link to this room, from `--public-url` or else the request's host.
          content:
            image/svg+xml:
              schema:
                type: string
        '401':
          description: '`unauthorized`: the API key is wrong, or is needed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`room_not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '500':
          description: '`internal`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy`, `server_full` or `store_unavailable`. After the last, a change may have applied all the same.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /pins/{pin}:
    get:
      tags:
      - Rooms
      summary: Find a room by its PIN
      description: A PIN works for 24 hours from the making of the latest round. People type it at `/join`.
      operationId: find_pin
      parameters:
      - name: pin
        in: path
        description: Eight digits. Spaces and dashes are ignored.
        required: true
        schema:
          type: string
      responses:
        '200':
          description: The room.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PinnedRoom'
        '401':
          description: '`unauthorized`: the API key is wrong, or is needed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`room_not_found`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`: after 60 misses in a minute, for any PIN but those that this address found in the last hour.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '500':
          description: '`internal`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy`, `server_full` or `store_unavailable`. After the last, a change may have applied all the same.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /score:
    post:
      tags:
      - Solver
      summary: Score a guess against a secret
      description: Safe to repeat.
      operationId: score
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ScoreRequest'
        required: true
      responses:
        '200':
          description: The score.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Score'
        '400':
          description: '`invalid_json`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`: the API key is wrong, or is needed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`body_too_large`: past 64 KiB.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`, `invalid_rules`, or an error in a code, which `field` names.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '500':
          description: '`internal`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy`, `server_full` or `store_unavailable`. After the last, a change may have applied all the same.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /solve:
    post:
      tags:
      - Solver
      summary: Let the computer guess
      description: |-
        Within a release the same request gets the same answer. After a winning score it is that code.

        Safe to repeat.
      operationId: solve
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SolveRequest'
      responses:
        '200':
          description: The next guess.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Advice'
        '400':
          description: '`invalid_json`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`: the API key is wrong, or is needed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`body_too_large`: past 64 KiB.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`contradiction` with the first `turn` at which no code fits, `too_complex`, `invalid_request`, `invalid_rules`, or an error in a guess.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '500':
          description: '`internal`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy`, `server_full` or `store_unavailable`. After the last, a change may have applied all the same.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /analysis:
    post:
      tags:
      - Solver
      summary: Analyse any game
      description: |-
        It needs no stored game, and the last turn need not win.

        Safe to repeat.
      operationId: analyse_turns
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AnalysisRequest'
      responses:
        '200':
          description: Each guess beside best play.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Analysis'
        '400':
          description: '`invalid_json`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`: the API key is wrong, or is needed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`request_timeout`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`body_too_large`: past 64 KiB.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`contradiction` with the first `turn` at which no code fits, `too_complex` past 16,777,216 codes, `invalid_request`, `invalid_rules`, or an error in a guess.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '500':
          description: '`internal`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy`, `server_full` or `store_unavailable`. After the last, a change may have applied all the same.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /help:
    get:
      tags:
      - Reference
      summary: Learn to play with curl
      operationId: help
      responses:
        '200':
          description: The rules, and commands for a whole game.
          content:
            text/plain:
              schema:
                type: string
        '401':
          description: '`unauthorized`: the API key is wrong, or is needed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '500':
          description: '`internal`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy`, `server_full` or `store_unavailable`. After the last, a change may have applied all the same.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /about:
    get:
      tags:
      - Reference
      summary: Describe this server
      operationId: about
      responses:
        '200':
          description: The server.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/About'
        '401':
          description: '`unauthorized`: the API key is wrong, or is needed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '500':
          description: '`internal`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy`, `server_full` or `store_unavailable`. After the last, a change may have applied all the same.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /presets:
    get:
      tags:
      - Reference
      summary: List the presets
      operationId: presets
      responses:
        '200':
          description: The presets.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Presets'
        '401':
          description: '`unauthorized`: the API key is wrong, or is needed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '500':
          description: '`internal`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy`, `server_full` or `store_unavailable`. After the last, a change may have applied all the same.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /colors:
    get:
      tags:
      - Reference
      summary: List the built-in colors
      operationId: colors
      responses:
        '200':
          description: All 16, in palette order.
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/Color'
        '401':
          description: '`unauthorized`: the API key is wrong, or is needed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '500':
          description: '`internal`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy`, `server_full` or `store_unavailable`. After the last, a change may have applied all the same.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /openapi.yaml:
    get:
      tags:
      - Reference
      summary: Read this specification
      operationId: spec
      responses:
        '200':
          description: OpenAPI 3.1.
          content:
            application/yaml: {}
        '401':
          description: '`unauthorized`: the API key is wrong, or is needed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '500':
          description: '`internal`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy`, `server_full` or `store_unavailable`. After the last, a change may have applied all the same.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /healthz:
    get:
      tags:
      - Operations
      summary: Is the server alive?
      operationId: health
      responses:
        '200':
          description: It is, whatever the store does.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        '401':
          description: '`unauthorized`: the API key is wrong, or is needed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '500':
          description: '`internal`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy`, `server_full` or `store_unavailable`. After the last, a change may have applied all the same.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /readyz:
    get:
      tags:
      - Operations
      summary: Does the store take a write?
      operationId: readiness
      responses:
        '200':
          description: It does.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        '401':
          description: '`unauthorized`: the API key is wrong, or is needed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '500':
          description: '`internal`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy`, `server_full` or `store_unavailable`. After the last, a change may have applied all the same.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /metrics:
    get:
      tags:
      - Operations
      summary: Read the metrics
      description: |-
        If the server has API keys this takes one, which may also be sent as a bearer token. A
        shared server with no keys answers only its own machine, and not through a proxy.
      operationId: metrics
      responses:
        '200':
          description: Text for Prometheus.
          content:
            application/openmetrics-text:
              schema:
                type: string
        '401':
          description: '`unauthorized`: the API key is wrong, or is needed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '500':
          description: '`internal`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`busy`, `server_full` or `store_unavailable`. After the last, a change may have applied all the same.'
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
components:
  schemas:
    About:
      type: object
      description: What kind of server this is.
      required:
      - version
      - public_url
      - durable
      - private
      properties:
        version:
          type: string
          description: The release of bulpgia.
        public_url:
          type:
          - string
          - 'null'
          description: The address that users see, with a last slash, if the operator gave one.
        durable:
          type: boolean
          description: Whether games outlast a restart.
        private:
          type: boolean
          description: Whether starting a game takes an API key.
      examples:
      - durable: false
        private: false
        public_url: null
        version: 0.2.0
    Advice:
      type: object
      description: What to guess next.
      required:
      - guess
      - candidate_count
      - quality
      properties:
        guess:
          type: array
          items:
            type: string
          description: Always legal. With one guess left, it is one that can win.
        candidate_count:
          type:
          - integer
          - 'null'
          format: int64
          description: How many codes fit the scores. On a board of more than 16,777,216 codes it can be null.
          minimum: 0
        quality:
          $ref: '#/components/schemas/Quality'
      examples:
      - candidate_count: 1296
        guess:
        - red
        - red
        - blue
        - green
        quality: optimal
    Amount:
      oneOf:
      - type: integer
        format: int64
        minimum: 0
      - $ref: '#/components/schemas/Score'
      description: A length, or a score.
    AnalysedTurn:
      allOf:
      - $ref: '#/components/schemas/Turn'
      - type: object
        required:
        - consistent
        - candidates_before
        - candidates_after
        - bits_expected
        - bits_gained
        - best_guess
        - best_bits_expected
        - regret
        properties:
          consistent:
            type: boolean
            description: Whether the guess fitted the earlier scores, and any clues.
          candidates_before:
            type: integer
            format: int64
            description: Codes still possible before this guess.
            minimum: 0
          candidates_after:
            type: integer
            format: int64
            description: Codes still possible after it.
            minimum: 0
          bits_expected:
            type: number
            format: double
            description: The entropy of this guess's scores.
          bits_gained:
            type: number
            format: double
            description: log2 of before over after. What is above the expected was luck.
          best_guess:
            type:
            - array
            - 'null'
            items:
              type: string
            description: What `/solve` would have played. Null if the request's budget ran out, or without `advice`.
          best_bits_expected:
            type:
            - number
            - 'null'
            format: double
            description: The entropy of the scores of `best_guess`, and null when that is.
          regret:
            type:
            - number
            - 'null'
            format: double
            description: |-
              How many more guesses this one costs on average than the best, with best play after it. Null
              without `advice`, and where that is not proved. It is always proved with at most two codes left,
              and on classic with `counts` outside hard mode.
      examples:
      - best_bits_expected: 3.0437
        best_guess:
        - red
        - red
        - blue
        - green
        bits_expected: 2.8851
        bits_gained: 2.3399
        bul: 1
        candidates_after: 256
        candidates_before: 1296
        consistent: true
        guess:
        - red
        - red
        - blue
        - blue
        pgia: 0
        regret: 0.0594
        turn: 1
    Analysis:
      type: object
      description: A game, turn by turn.
      required:
      - turns
      properties:
        turns:
          type: array
          items:
            $ref: '#/components/schemas/AnalysedTurn'
          description: Each turn, in order.
    AnalysisRequest:
      type: object
      description: Rules, and the turns to grade. A game's `rules` and `guesses` can be sent as they are.
      properties:
        preset:
          oneOf:
          - $ref: '#/components/schemas/Preset'
          - type: 'null'
        length:
          type:
          - integer
          - 'null'
          format: int32
          description: Pegs in a code.
          maximum: 10
          minimum: 1
        colors:
          type:
          - integer
          - 'null'
          format: int32
          description: |-
            How many colors, from the front of the preset's palette. The server also takes a list of names
            here, as under `rules`.
          maximum: 16
          minimum: 2
        max_guesses:
          type:
          - integer
          - 'null'
          format: int32
          description: Guesses that a player gets.
          maximum: 100
          minimum: 1
        repeats:
          type:
          - boolean
          - 'null'
          description: Whether a color may occur twice, in the secret and in guesses.
        guess_repeats:
          type:
          - boolean
          - 'null'
          description: Overrides `repeats` for guesses alone.
        leading_zero:
          type:
          - boolean
          - 'null'
          description: With false no secret starts with the palette's first color. A guess still may.
        hard:
          type:
          - boolean
          - 'null'
          description: Whether every guess must fit all earlier scores.
        feedback:
          oneOf:
          - $ref: '#/components/schemas/Feedback'
          - type: 'null'
        rules:
          $ref: '#/components/schemas/Rules'
          description: Rules as a game gives them out. The server also takes only some of them. Flat fields override these, and these the preset.
        guesses:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/ScoredGuess'
          maxItems: 100
          description: The turns so far, in order.
        advice:
          type:
          - boolean
          - 'null'
          description: |-
            With false it only counts, which is far quicker: `best_guess`, `best_bits_expected` and
            `regret` are null.
      additionalProperties: false
      examples:
      - guesses:
        - bul: 1
          guess:
          - red
          - red
          - blue
          - blue
          pgia: 0
    Clue:
      allOf:
      - $ref: '#/components/schemas/Score'
      - type: object
        required:
        - guess
        properties:
          guess:
            type: array
            items:
              type: string
            description: The color of each peg.
      description: A scored guess that a puzzle starts with. It costs no turn.
    Color:
      type: object
      description: What it takes to draw a peg.
      required:
      - name
      - hebrew
      - hex
      - emoji
      - symbol
      properties:
        name:
          type: string
          description: As replies spell it.
        hebrew:
          type: string
          description: Its Hebrew name.
        hex:
          type: string
          description: Its color in CSS.
        emoji:
          type:
          - string
          - 'null'
          description: Null where none fits.
        symbol:
          type: string
          description: Tells pegs apart without their color.
      examples:
      - emoji: 🔴
        hebrew: אדום
        hex: '#d92d2d'
        name: red
        symbol: ▲
    ColorCount:
      type: object
      required:
      - color
      - min
      - max
      properties:
        color:
          type: string
          description: Its name.
        min:
          type: integer
          description: The fewest pegs that it can have.
          minimum: 0
        max:
          type: integer
          description: The most.
          minimum: 0
    Duel:
      type: object
      description: Two players breaking each other's codes.
      required:
      - id
      - version
      - status
      - open
      - rules
      - round
      - seconds_first_round
      - seconds_per_guess
      - deadline
      - winner_seat
      - resigned_seat
      - reason
      - rematch_id
      - created_at
      - expires_at
      - players
      properties:
        id:
          type: string
          format: uuid
          description: The invitation. Whoever has it can watch, and take an open seat.
        version:
          type: integer
          format: int64
          description: Grows with each change.
          minimum: 0
        status:
          $ref: '#/components/schemas/DuelStatus'
        open:
          type: boolean
          description: Whether anyone may take the empty seat. In a rematch it is reserved.
        rules:
          $ref: '#/components/schemas/Rules'
        round:
          type: integer
          description: From 1, or 0 before the start.
          minimum: 0
        seconds_first_round:
          type:
          - integer
          - 'null'
          format: int32
          description: The time for round 1, from when the second seat is filled.
          minimum: 0
        seconds_per_guess:
          type:
          - integer
          - 'null'
          format: int32
          description: The time for each later round.
          minimum: 0
        deadline:
          type:
          - string
          - 'null'
          format: date-time
          description: When this round's guesses are due.
        winner_seat:
          type:
          - integer
          - 'null'
          description: Null in a draw, and until the end.
          minimum: 0
        resigned_seat:
          type:
          - integer
          - 'null'
          description: Who gave up or cancelled, if anyone did. A duel can be `cracked` and resigned in one round.
          minimum: 0
        reason:
          oneOf:
          - $ref: '#/components/schemas/DuelReason'
          - type: 'null'
        rematch_id:
          type:
          - string
          - 'null'
          format: uuid
          description: The duel that follows, once either player has asked for it.
        created_at:
          type: string
          format: date-time
          description: When it was created.
        expires_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When it is forgotten, unless it changes before. Null if that is never.
        players:
          type: array
          items:
            $ref: '#/components/schemas/Player'
          description: Those who have sat down, by seat. A rematch may be opened from seat 1.
        seat:
          type: integer
          description: 'With a token: that player''s seat.'
          minimum: 0
      examples:
      - created_at: 2026-03-01T10:00:00Z
        deadline: null
        expires_at: 2026-03-08T10:00:05Z
        id: 0b9d6c1e-52f4-4e0a-8c37-a1f6d4e9b728
        open: false
        players:
        - computer: null
          guesses:
          - bul: 1
            guess:
            - red
            - red
            - blue
            - blue
            pgia: 1
            turn: 1
          name: Host
          seat: 0
          to_move: false
        - computer: null
          guesses: []
          name: Guest
          seat: 1
          to_move: true
        reason: null
        rematch_id: null
        resigned_seat: null
        round: 1
        rules:
          colors:
          - red
          - blue
          - green
          - purple
          - pink
          - yellow
          feedback: counts
          guess_repeats: true
          hard: false
          leading_zero: true
          length: 4
          max_guesses: 12
          repeats: true
        seconds_first_round: null
        seconds_per_guess: 60
        status: playing
        version: 3
        winner_seat: null
    DuelGuessResult:
      allOf:
      - $ref: '#/components/schemas/Turn'
      - type: object
        required:
        - duel
        properties:
          duel:
            $ref: '#/components/schemas/Duel'
      description: A scored guess, and the duel as it is now.
    DuelReason:
      type: string
      description: |-
        Why a duel ended.

        Now one of `cracked`, `out_of_guesses`, `resigned`, `timeout`, `cancelled`.
      x-extensible-enum:
      - cracked
      - out_of_guesses
      - resigned
      - timeout
      - cancelled
    DuelStatus:
      type: string
      description: Where a duel stands.
      enum:
      - waiting
      - playing
      - finished
    ErrorCode:
      type: string
      description: |-
        Which error it is. New ones may appear.

        Now one of `invalid_json`, `unauthorized`, `game_not_found`, `duel_not_found`, `room_not_found`, `player_not_found`, `route_not_found`, `method_not_allowed`, `request_timeout`, `body_too_large`, `game_over`, `game_not_over`, `turn_conflict`, `duel_full`, `duel_not_started`, `already_guessed`, `room_full`, `room_closed`, `room_not_started`, `hints_off`, `invalid_request`, `invalid_rules`, `wrong_length`, `unknown_color`, `ambiguous_color`, `repeated_color`, `hard_mode`, `contradiction`, `too_complex`, `rate_limited`, `server_full`, `busy`, `store_unavailable`, `internal`.
      x-extensible-enum:
      - invalid_json
      - unauthorized
      - game_not_found
      - duel_not_found
      - room_not_found
      - player_not_found
      - route_not_found
      - method_not_allowed
      - request_timeout
      - body_too_large
      - game_over
      - game_not_over
      - turn_conflict
      - duel_full
      - duel_not_started
      - already_guessed
      - room_full
      - room_closed
      - room_not_started
      - hints_off
      - invalid_request
      - invalid_rules
      - wrong_length
      - unknown_color
      - ambiguous_color
      - repeated_color
      - hard_mode
      - contradiction
      - too_complex
      - rate_limited
      - server_full
      - busy
      - store_unavailable
      - internal
    ErrorReason:
      type: string
      description: |-
        What exactly is wrong, where `code` leaves that open.

        - `unknown_field`, `not_allowed` and `wrong_type` come with `allowed`.
        - `out_of_range` (a number) and `wrong_size` (a text or a list) come with `min` and `max`.
        - `conflict` comes with `conflicts_with`, and so does `duplicate` for a color.
        - `too_few_colors` has pegs in `actual` and `max`, and `board_too_large` has codes there.
        - `impossible_score` has the score in `actual`, and the number of pegs in `max`.
        - `leading_zero` is a JSON number that may have lost a zero, and `not_out_yet` a daily's date.
        - `number_for_color`, `ambiguous_split` and `color_or_and` come with `value` and `matches`.

        Now one of `unknown_field`, `query_parameter`, `duplicate`, `missing`, `wrong_type`, `not_allowed`, `out_of_range`, `wrong_size`, `bad_format`, `conflict`, `not_out_yet`, `bad_character`, `blank`, `too_few_colors`, `unguessable`, `leading_zero`, `starts_with_zero`, `number_for_color`, `ambiguous_split`, `color_or_and`, `two_codes`, `impossible_score`, `board_too_large`, `out_of_budget`.
      x-extensible-enum:
      - unknown_field
      - query_parameter
      - duplicate
      - missing
      - wrong_type
      - not_allowed
      - out_of_range
      - wrong_size
      - bad_format
      - conflict
      - not_out_yet
      - bad_character
      - blank
      - too_few_colors
      - unguessable
      - leading_zero
      - starts_with_zero
      - number_for_color
      - ambiguous_split
      - color_or_and
      - two_codes
      - impossible_score
      - board_too_large
      - out_of_budget
    Feedback:
      type: string
      description: What each guess is told. `counts` (the default) is bul and pgia, `marks` adds a mark for each peg, and `bul` is bul alone.
      enum:
      - counts
      - marks
      - bul
    Game:
      allOf:
      - $ref: '#/components/schemas/WatchedGame'
      - type: object
        required:
        - id
        properties:
          id:
            type: string
            format: uuid
            description: Whoever has it controls the game.
          room_id:
            type: string
            format: uuid
            description: The room that it is in.
      description: |-
        A game. Once it is over it also has `secret`, `finished_at` and `share`. Go by `status`:
        in a room, a lost game can be without its `secret` until the room finishes.
      examples:
      - created_at: 2026-03-01T10:00:00Z
        expires_at: 2026-03-08T10:00:05Z
        guesses:
        - bul: 1
          guess:
          - red
          - red
          - blue
          - blue
          pgia: 1
          turn: 1
        guesses_left: 11
        hints_used: 0
        id: 6f1c2a9e-3b7d-4c55-9a41-0d8e5f7b2c13
        mode: random
        rules:
          colors:
          - red
          - blue
          - green
          - purple
          - pink
          - yellow
          feedback: counts
          guess_repeats: true
          hard: false
          leading_zero: true
          length: 4
          max_guesses: 12
          repeats: true
        status: playing
        version: 2
    GameMode:
      type: string
      description: |-
        Where the secret came from.

        Now one of `random`, `chosen`, `seeded`, `daily`, `copied`, `evasive`, `room`.
      x-extensible-enum:
      - random
      - chosen
      - seeded
      - daily
      - copied
      - evasive
      - room
    GamePositionRequest:
      type: object
      properties:
        limit:
          type:
          - integer
          - 'null'
          format: int32
          description: How many of the codes that fit to list. None unless given.
          maximum: 1000
          minimum: 0
        guess:
          oneOf:
          - $ref: '#/components/schemas/WrittenCode'
            description: A guess to weigh. It is not played.
          - type: 'null'
      additionalProperties: false
    GameStatus:
      type: string
      description: Where a game stands.
      enum:
      - playing
      - won
      - lost
    GuessRequest:
      type: object
      description: 'A guess. The body may also be the code alone: a JSON list or string, or plain text.'
      required:
      - guess
      properties:
        guess:
          $ref: '#/components/schemas/WrittenCode'
        turn:
          type:
          - integer
          - 'null'
          format: int32
          description: |-
            The turn that this guess is for, from 1. With it, sending the guess again is safe: the
            first answer is repeated and nothing changes.
          minimum: 1
        by:
          type:
          - string
          - 'null'
          description: 'In a game that people share: who guesses. The turn then carries it. Not in a duel.'
          maxLength: 64
      additionalProperties: false
      examples:
      - guess:
        - red
        - blue
        - green
        - pink
    GuessResult:
      allOf:
      - $ref: '#/components/schemas/Turn'
      - type: object
        required:
        - status
        - guesses_left
        - version
        properties:
          status:
            $ref: '#/components/schemas/GameStatus'
          guesses_left:
            type: integer
            minimum: 0
            description: Guesses not used.
          version:
            type: integer
            format: int64
            minimum: 0
            description: Grows with each change.
          secret:
            type: array
            items:
              type: string
            description: The code, once it may be seen.
          share:
            type: string
            description: The result, and a spoiler-free row of emoji for each guess.
      description: A scored guess. If it ended the game it also has `share`, and `secret` unless a room still hides that.
      examples:
      - bul: 1
        guess:
        - red
        - blue
        - green
        - pink
        guesses_left: 11
        pgia: 1
        status: playing
        turn: 1
        version: 2
    Health:
      type: object
      required:
      - status
      properties:
        status:
          type: string
          description: Always `ok`.
      examples:
      - status: ok
    HintRequest:
      type: object
      properties:
        strategy:
          oneOf:
          - $ref: '#/components/schemas/Strategy'
          - type: 'null'
      additionalProperties: false
      examples:
      - strategy: best
    HostedRoom:
      type: object
      description: A room, and the token of its host.
      required:
      - token
      - room
      properties:
        token:
          type: string
          description: 'Send it as `Authorization: Bearer TOKEN`. The server keeps only its hash.'
        room:
          $ref: '#/components/schemas/Room'
    Mark:
      type: string
      description: What one peg is told.
      enum:
      - miss
      - pgia
      - bul
    NewDuel:
      type: object
      description: Rules, and the first player.
      properties:
        preset:
          oneOf:
          - $ref: '#/components/schemas/Preset'
          - type: 'null'
        length:
          type:
          - integer
          - 'null'
          format: int32
          description: Pegs in a code.
          maximum: 10
          minimum: 1
        colors:
          type:
          - integer
          - 'null'
          format: int32
          description: |-
            How many colors, from the front of the preset's palette. The server also takes a list of names
            here, as under `rules`.
          maximum: 16
          minimum: 2
        max_guesses:
          type:
          - integer
          - 'null'
          format: int32
          description: Guesses that a player gets.
          maximum: 100
          minimum: 1
        repeats:
          type:
          - boolean
          - 'null'
          description: Whether a color may occur twice, in the secret and in guesses.
        guess_repeats:
          type:
          - boolean
          - 'null'
          description: Overrides `repeats` for guesses alone.
        leading_zero:
          type:
          - boolean
          - 'null'
          description: With false no secret starts with the palette's first color. A guess still may.
        hard:
          type:
          - boolean
          - 'null'
          description: Whether every guess must fit all earlier scores.
        feedback:
          oneOf:
          - $ref: '#/components/schemas/Feedback'
          - type: 'null'
        rules:
          $ref: '#/components/schemas/Rules'
          description: Rules as a game gives them out. The server also takes only some of them. Flat fields override these, and these the preset.
        name:
          type:
          - string
          - 'null'
          maxLength: 64
          description: What to call the player. Show it as text, never as markup.
        secret:
          oneOf:
          - $ref: '#/components/schemas/WrittenCode'
            description: The code that the other player has to break. Without it, a random one.
          - type: 'null'
        token:
          type:
          - string
          - 'null'
          description: A token of your own making. Without it, the server makes one.
          pattern: ^[!-~]{16,128}$
        key:
          type:
          - string
          - 'null'
          description: A secret of your own. Later requests with it get the same duel, with 200.
          pattern: ^[!-~]{16,128}$
        seconds_first_round:
          type:
          - integer
          - 'null'
          format: int32
          description: The time for round 1, from when the second seat is filled. Without it, round 1 waits.
          maximum: 604800
          minimum: 1
        seconds_per_guess:
          type:
          - integer
          - 'null'
          format: int32
          description: The time for each round from round 2. Whoever is late loses.
          maximum: 604800
          minimum: 1
        computer:
          oneOf:
          - $ref: '#/components/schemas/Strategy'
            description: The computer takes the other seat, and plays this strategy.
          - type: 'null'
      additionalProperties: false
      examples:
      - name: Host
        seconds_per_guess: 60
        secret:
        - red
        - red
        - blue
        - pink
      - computer: best
    NewGame:
      type: object
      description: |-
        Rules, and at most one of `secret`, `seed`, `daily`, `from` and `evasive`. With none of
        those the secret is random.
      properties:
        preset:
          oneOf:
          - $ref: '#/components/schemas/Preset'
          - type: 'null'
        length:
          type:
          - integer
          - 'null'
          format: int32
          description: Pegs in a code.
          maximum: 10
          minimum: 1
        colors:
          type:
          - integer
          - 'null'
          format: int32
          description: |-
            How many colors, from the front of the preset's palette. The server also takes a list of names
            here, as under `rules`.
          maximum: 16
          minimum: 2
        max_guesses:
          type:
          - integer
          - 'null'
          format: int32
          description: Guesses that a player gets.
          maximum: 100
          minimum: 1
        repeats:
          type:
          - boolean
          - 'null'
          description: Whether a color may occur twice, in the secret and in guesses.
        guess_repeats:
          type:
          - boolean
          - 'null'
          description: Overrides `repeats` for guesses alone.
        leading_zero:
          type:
          - boolean
          - 'null'
          description: With false no secret starts with the palette's first color. A guess still may.
        hard:
          type:
          - boolean
          - 'null'
          description: Whether every guess must fit all earlier scores.
        feedback:
          oneOf:
          - $ref: '#/components/schemas/Feedback'
          - type: 'null'
        rules:
          $ref: '#/components/schemas/Rules'
          description: Rules as a game gives them out. The server also takes only some of them. Flat fields override these, and these the preset.
        secret:
          oneOf:
          - $ref: '#/components/schemas/WrittenCode'
            description: A person's own code, for a friend to break.
          - type: 'null'
        seed:
          type:
          - string
          - 'null'
          description: |-
            Up to 256 bytes. The same seed and board give the same secret on every server. A blank
            one is absent.
          maxLength: 256
        daily:
          type:
          - string
          - 'null'
          description: The code of this date, up to tomorrow in UTC. The server also takes `true`, for today.
          examples:
          - 2026-03-01
        from:
          type:
          - string
          - 'null'
          format: uuid
          description: A finished game's id, to play its rules and secret afresh. It takes no rules.
        evasive:
          type:
          - boolean
          - 'null'
          description: |-
            No fixed secret: each score is the truthful one that leaves the most codes. For boards
            of up to 16,777,216 codes.
        puzzle:
          type:
          - boolean
          - 'null'
          description: |-
            Adds `clues` that exactly one code fits, and makes `max_guesses` 3 unless given. For
            boards of up to 16,777,216 codes, and not with `hard`, `evasive` or `from`.
        key:
          type:
          - string
          - 'null'
          description: A secret of your own. Later requests with it get the same game, with 200.
          pattern: ^[!-~]{16,128}$
      additionalProperties: false
      examples:
      - preset: classic
      - colors: 8
        length: 5
        seed: our office
    NewName:
      type: object
      required:
      - name
      properties:
        name:
          type: string
          description: A blank one leaves the player without a name.
          maxLength: 64
      additionalProperties: false
      examples:
      - name: Dana
    NewPlayer:
      type: object
      description: The second player.
      properties:
        name:
          type:
          - string
          - 'null'
          maxLength: 64
          description: What to call the player. Show it as text, never as markup.
        secret:
          oneOf:
          - $ref: '#/components/schemas/WrittenCode'
            description: The code that the other player has to break. Without it, a random one.
          - type: 'null'
        token:
          type:
          - string
          - 'null'
          description: A token of your own making. A join that is repeated with it gets the same seat.
          pattern: ^[!-~]{16,128}$
      additionalProperties: false
      examples:
      - name: Guest
    NewRoom:
      type: object
      description: Rules, and how the room is run. All is optional.
      properties:
        preset:
          oneOf:
          - $ref: '#/components/schemas/Preset'
          - type: 'null'
        length:
          type:
          - integer
          - 'null'
          format: int32
          description: Pegs in a code.
          maximum: 10
          minimum: 1
        colors:
          type:
          - integer
          - 'null'
          format: int32
          description: |-
            How many colors, from the front of the preset's palette. The server also takes a list of names
            here, as under `rules`.
          maximum: 16
          minimum: 2
        max_guesses:
          type:
          - integer
          - 'null'
          format: int32
          description: Guesses that a player gets.
          maximum: 100
          minimum: 1
        repeats:
          type:
          - boolean
          - 'null'
          description: Whether a color may occur twice, in the secret and in guesses.
        guess_repeats:
          type:
          - boolean
          - 'null'
          description: Overrides `repeats` for guesses alone.
        leading_zero:
          type:
          - boolean
          - 'null'
          description: With false no secret starts with the palette's first color. A guess still may.
        hard:
          type:
          - boolean
          - 'null'
          description: Whether every guess must fit all earlier scores.
        feedback:
          oneOf:
          - $ref: '#/components/schemas/Feedback'
          - type: 'null'
        rules:
          $ref: '#/components/schemas/Rules'
          description: Rules as a game gives them out. The server also takes only some of them. Flat fields override these, and these the preset.
        secret:
          oneOf:
          - $ref: '#/components/schemas/WrittenCode'
            description: The host's own code. Without it, a random one.
          - type: 'null'
        from:
          type:
          - string
          - 'null'
          format: uuid
          description: A finished game's id, in place of rules, `secret` and `puzzle`. Its result becomes player 0.
        puzzle:
          type:
          - boolean
          - 'null'
          description: Everyone gets the same clues, which exactly one code fits.
        own_codes:
          type:
          - boolean
          - 'null'
          description: |-
            Each player breaks a code of their own: the room's, with its colors and places shuffled. It
            cannot go with `secret`, `from` or `puzzle`.
        invite_only:
          type:
          - boolean
          - 'null'
          description: A new player's join needs the host's token or an API key. So the host makes each seat, and hands out its `token`.
        title:
          type:
          - string
          - 'null'
          description: What the room is called.
          maxLength: 64
        name:
          type:
          - string
          - 'null'
          description: The host's name, and with `from` that of player 0.
          maxLength: 64
        token:
          type:
          - string
          - 'null'
          description: A token of your own making. Without it, the server makes one.
          pattern: ^[!-~]{16,128}$
        key:
          type:
          - string
          - 'null'
          description: A secret of your own. Later requests with it get the same room, with 200.
          pattern: ^[!-~]{16,128}$
        lobby:
          type:
          - boolean
          - 'null'
          description: Players gather, and nobody may play until the host starts.
        late_joins:
          type:
          - boolean
          - 'null'
          description: False shuts the door at the start. That needs `lobby`.
        time_limit:
          type:
          - integer
          - 'null'
          format: int32
          description: The room closes this many seconds after its start.
          maximum: 604800
          minimum: 1
        max_players:
          type:
          - integer
          - 'null'
          format: int32
          description: 100 unless given.
          maximum: 1000
          minimum: 1
        hints:
          type:
          - boolean
          - 'null'
          description: Whether its games give hints and positions.
        reveal:
          oneOf:
          - $ref: '#/components/schemas/Reveal'
          - type: 'null'
        host_sees:
          type:
          - boolean
          - 'null'
          description: |-
            Whether the host's token shows the code and everyone's guesses during play. With
            `secret` or `from` it always does.
        pin:
          type:
          - boolean
          - 'null'
          description: Gives it eight digits that lead to it, and to its later rounds.
      additionalProperties: false
      examples:
      - lobby: true
        time_limit: 600
        title: Class 5b
    NewRoomPlayer:
      type: object
      properties:
        name:
          type:
          - string
          - 'null'
          maxLength: 64
          description: What to call the player. Show it as text, never as markup.
        token:
          type:
          - string
          - 'null'
          description: A token of your own making. A join that is repeated with it gets the same player and game.
          pattern: ^[!-~]{16,128}$
      additionalProperties: false
      examples:
      - name: Player
    NewToken:
      type: object
      required:
      - token
      properties:
        token:
          type: string
          description: A token of your own making, to give to the player.
          pattern: ^[!-~]{16,128}$
      additionalProperties: false
      examples:
      - token: a-new-token-of-your-own
    NextRound:
      type: object
      properties:
        secret:
          oneOf:
          - $ref: '#/components/schemas/WrittenCode'
            description: The host's own code for it, the same for all. Without it, a random one.
          - type: 'null'
        keep_players:
          type:
          - boolean
          - 'null'
          description: |-
            Everyone here is in the new round already, with the same number, name and token, and their
            points add up. It starts in a lobby. A join with their token gives each their new game.
      additionalProperties: false
    PinnedRoom:
      type: object
      description: Where a PIN leads.
      required:
      - room_id
      properties:
        room_id:
          type: string
          format: uuid
          description: The latest round.
    Player:
      type: object
      description: One side of a duel.
      required:
      - seat
      - name
      - computer
      - to_move
      - guesses
      properties:
        seat:
          type: integer
          minimum: 0
          description: 0 or 1.
        name:
          type:
          - string
          - 'null'
          description: What to call the player. Show it as text, never as markup.
        computer:
          oneOf:
          - $ref: '#/components/schemas/Strategy'
            description: The name of its strategy, if the computer has this seat.
          - type: 'null'
        to_move:
          type: boolean
          description: Whether the round waits for this player. It never waits for the computer.
        guesses:
          type: array
          items:
            $ref: '#/components/schemas/Turn'
          description: This player's guesses at the other's code.
        secret:
          type: array
          items:
            type: string
          description: |-
            This player's own code: shown with their token, and to all once the duel is finished, unless
            it was cancelled.
    Position:
      type: object
      description: What the scores say. On a board of more than 16,777,216 codes the counts can be null.
      required:
      - candidate_count
      - places
      - color_counts
      - candidates
      properties:
        candidate_count:
          type:
          - integer
          - 'null'
          format: int64
          description: How many codes fit the scores.
          minimum: 0
        places:
          type:
          - array
          - 'null'
          items:
            type: array
            items:
              type: integer
              format: int64
              minimum: 0
          description: For each place, and each color in palette order, how many of those codes have it there.
        color_counts:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/ColorCount'
          description: Every color, in palette order.
        candidates:
          type: array
          items:
            type: array
            items:
              type: string
          description: The first `limit` codes that fit, in palette order. Without a count, any that were found.
        guess:
          $ref: '#/components/schemas/WeighedGuess'
    PositionRequest:
      type: object
      description: Rules, and the turns so far. A game's `rules` and `guesses` can be sent as they are.
      properties:
        preset:
          oneOf:
          - $ref: '#/components/schemas/Preset'
          - type: 'null'
        length:
          type:
          - integer
          - 'null'
          format: int32
          description: Pegs in a code.
          maximum: 10
          minimum: 1
        colors:
          type:
          - integer
          - 'null'
          format: int32
          description: |-
            How many colors, from the front of the preset's palette. The server also takes a list of names
            here, as under `rules`.
          maximum: 16
          minimum: 2
        max_guesses:
          type:
          - integer
          - 'null'
          format: int32
          description: Guesses that a player gets.
          maximum: 100
          minimum: 1
        repeats:
          type:
          - boolean
          - 'null'
          description: Whether a color may occur twice, in the secret and in guesses.
        guess_repeats:
          type:
          - boolean
          - 'null'
          description: Overrides `repeats` for guesses alone.
        leading_zero:
          type:
          - boolean
          - 'null'
          description: With false no secret starts with the palette's first color. A guess still may.
        hard:
          type:
          - boolean
          - 'null'
          description: Whether every guess must fit all earlier scores.
        feedback:
          oneOf:
          - $ref: '#/components/schemas/Feedback'
          - type: 'null'
        rules:
          $ref: '#/components/schemas/Rules'
          description: Rules as a game gives them out. The server also takes only some of them. Flat fields override these, and these the preset.
        guesses:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/ScoredGuess'
          maxItems: 100
          description: The turns so far, in order.
        limit:
          type:
          - integer
          - 'null'
          format: int32
          description: How many of the codes that fit to list. None unless given.
          maximum: 1000
          minimum: 0
        guess:
          oneOf:
          - $ref: '#/components/schemas/WrittenCode'
            description: A guess to weigh.
          - type: 'null'
      additionalProperties: false
      examples:
      - guesses:
        - bul: 0
          guess:
          - red
          - red
          - blue
          - blue
          pgia: 0
        limit: 1
    Preset:
      type: string
      description: '`classic` is 4 pegs of 6 colors, `easy` is classic without repeats, `super` is 5 of 8, and `digits` is 4 of 0-9 without repeats.'
      enum:
      - classic
      - easy
      - super
      - digits
    Presets:
      type: object
      description: Rules by the name of their preset.
      required:
      - classic
      - easy
      - super
      - digits
      properties:
        classic:
          $ref: '#/components/schemas/Rules'
        easy:
          $ref: '#/components/schemas/Rules'
        super:
          $ref: '#/components/schemas/Rules'
        digits:
          $ref: '#/components/schemas/Rules'
    Problem:
      allOf:
      - type: object
        properties:
          reason:
            $ref: '#/components/schemas/ErrorReason'
          field:
            type: string
            description: The field of the request that is at fault.
          position:
            type: integer
            description: The peg that is at fault, from 0.
            minimum: 0
          value:
            type: string
            description: The start of the text that is at fault.
          matches:
            type: array
            items:
              type: string
            description: 'What `value` could mean: colors, or for an unknown path the nearest route.'
          turn:
            type: integer
            description: The turn that the error is about, from 1.
            minimum: 0
          suspects:
            type: array
            items:
              type: integer
              minimum: 0
            description: 'With `contradiction`: each turn without which all the others would fit. Absent if the budget ran out.'
          expected_turn:
            type: integer
            description: 'With `turn_conflict`: the next turn.'
            minimum: 0
          expected:
            $ref: '#/components/schemas/Amount'
            description: The length that is due, or in hard mode the score that `turn` got.
          actual:
            $ref: '#/components/schemas/Amount'
            description: The length or size that was sent, or the score that `turn` would get from this guess.
          min:
            type: integer
            description: The least that is allowed.
            minimum: 0
          max:
            type: integer
            description: The most that is allowed.
            minimum: 0
          allowed:
            type: array
            items:
              type: string
            description: 'What may stand here: colors, enum values or field names. With `wrong_type`, JSON types.'
          conflicts_with:
            type: string
            description: The other field, or the other color, that `field` or `value` cannot go with.
      - type: object
        required:
        - title
        - status
        - code
        - detail
        properties:
          title:
            type: string
            description: The HTTP status, in words.
          status:
            type: integer
            format: int32
            description: The HTTP status.
            minimum: 0
          code:
            $ref: '#/components/schemas/ErrorCode'
          detail:
            type: string
            description: What is wrong and how to fix it, in English.
      description: An error (RFC 9457). The optional fields let a frontend word its own message.
      examples:
      - code: ambiguous_color
        detail: '''p'' could be purple or pink. Write more of the name.'
        field: guess
        matches:
        - purple
        - pink
        position: 3
        status: 422
        title: Unprocessable Entity
        value: p
    Quality:
      type: string
      description: |-
        `optimal` is proved to take the fewest guesses on average from here, among legal guesses and
        ignoring `max_guesses`. `heuristic` is good without a proof. `consistent` merely fits.

        Now one of `optimal`, `heuristic`, `consistent`.
      x-extensible-enum:
      - optimal
      - heuristic
      - consistent
    RematchRequest:
      type: object
      properties:
        secret:
          oneOf:
          - $ref: '#/components/schemas/WrittenCode'
            description: Your code for the rematch. Without it, a random one.
          - type: 'null'
      additionalProperties: false
      examples:
      - secret:
        - yellow
        - green
        - green
        - blue
    Reveal:
      type: string
      description: 'When a player who did not win is shown the code: `at_close` of the room (the default), or `at_finish` of their own game.'
      enum:
      - at_close
      - at_finish
    Room:
      type: object
      description: Many people breaking one code, each in a game of their own.
      required:
      - id
      - version
      - status
      - open
      - pin
      - title
      - host_name
      - rules
      - puzzle
      - own_codes
      - invite_only
      - lobby
      - late_joins
      - time_limit
      - max_players
      - hints
      - reveal
      - host_sees
      - started_at
      - deadline
      - round
      - previous_room_id
      - next_room_id
      - created_at
      - expires_at
      - player_count
      - players
      properties:
        id:
          type: string
          format: uuid
          description: The invitation. Whoever has it can see the standings, and join while it is `open`.
        version:
          type: integer
          format: int64
          minimum: 0
          description: Grows with each change.
        status:
          $ref: '#/components/schemas/RoomStatus'
        open:
          type: boolean
          description: 'Whether anyone may join now: it is not full, shut or finished.'
        pin:
          type:
          - string
          - 'null'
          description: Eight digits for `GET /pins/{pin}`, if it was opened with `pin`. Null from 24 hours after this round was made.
        title:
          type:
          - string
          - 'null'
          description: Show it as text, never as markup.
        host_name:
          type:
          - string
          - 'null'
          description: The `name` that the host gave.
        rules:
          $ref: '#/components/schemas/Rules'
        puzzle:
          type: boolean
          description: Whether its games have clues.
        own_codes:
          type: boolean
          description: Whether each player breaks a code of their own, which they see when their game ends.
        invite_only:
          type: boolean
          description: Whether only the host makes seats, however `open` it is.
        lobby:
          type: boolean
          description: Whether play waits for the host to start it.
        late_joins:
          type: boolean
          description: Whether the door stays open after the start.
        time_limit:
          type:
          - integer
          - 'null'
          format: int32
          description: Seconds from the start to the close.
          minimum: 0
        max_players:
          type: integer
          format: int32
          description: The most players that it takes.
          minimum: 0
        hints:
          type: boolean
          description: Whether its games give hints and positions.
        reveal:
          $ref: '#/components/schemas/Reveal'
        host_sees:
          type: boolean
          description: Whether the host's token shows the code and everyone's guesses during play.
        started_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When play began.
        deadline:
          type:
          - string
          - 'null'
          format: date-time
          description: When it closes by the clock.
        round:
          type: integer
          format: int32
          description: From 1. It counts on only in a round that was made with `keep_players`.
          minimum: 0
        previous_room_id:
          type:
          - string
          - 'null'
          format: uuid
          description: The round whose players it kept.
        next_room_id:
          type:
          - string
          - 'null'
          format: uuid
          description: The next round, once the host has opened it.
        created_at:
          type: string
          format: date-time
          description: When it was created.
        expires_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When it is forgotten, unless it changes before. Null if that is never.
        finished_at:
          type: string
          format: date-time
          description: When it ended.
        secret:
          type: array
          items:
            type: string
          description: |-
            The code: for all once it is finished, and before that for a host who `host_sees`. With
            `own_codes` there is none.
        player:
          type: integer
          format: int32
          description: 'With a player''s token: their number.'
          minimum: 0
        player_count:
          type: integer
          description: How many players it has.
          minimum: 0
        players:
          type: array
          items:
            $ref: '#/components/schemas/Standing'
          description: In order of rank, then of joining. An event and the reply to a join have only the first 100.
    RoomPlace:
      type: object
      description: A place in a room.
      required:
      - player
      - token
      - game
      - room
      properties:
        player:
          type: integer
          format: int32
          description: Your number.
          minimum: 0
        token:
          type: string
          description: Joining again with it gives the same game. The server keeps only its hash.
        game:
          $ref: '#/components/schemas/Game'
        room:
          $ref: '#/components/schemas/Room'
    RoomStatus:
      type: string
      description: Where a room stands. It is `waiting` in its lobby.
      enum:
      - waiting
      - playing
      - finished
    Rules:
      type: object
      description: Rules in full. They can be sent back as they are, under `rules`.
      required:
      - length
      - colors
      - max_guesses
      - repeats
      - guess_repeats
      - leading_zero
      - hard
      - feedback
      properties:
        length:
          type: integer
          minimum: 0
          description: Pegs in a code.
        colors:
          type: array
          items:
            type: string
          description: The colors' names, in palette order.
        max_guesses:
          type: integer
          minimum: 0
          description: Guesses that a player gets.
        repeats:
          type: boolean
          description: Whether a color may occur twice in the secret.
        guess_repeats:
          type: boolean
          description: Whether a color may occur twice in a guess.
        leading_zero:
          type: boolean
          description: Whether the secret may start with the first of `colors`.
        hard:
          type: boolean
          description: Whether every guess must fit all earlier scores.
        feedback:
          $ref: '#/components/schemas/Feedback'
      examples:
      - colors:
        - red
        - blue
        - green
        - purple
        - pink
        - yellow
        feedback: counts
        guess_repeats: true
        hard: false
        leading_zero: true
        length: 4
        max_guesses: 12
        repeats: true
    Score:
      type: object
      description: How close a guess is.
      required:
      - bul
      - pgia
      properties:
        bul:
          type: integer
          format: int32
          description: Pegs of the right color in the right place.
          minimum: 0
        pgia:
          type: integer
          format: int32
          description: Pegs of a right color in a wrong place.
          minimum: 0
        marks:
          type: array
          items:
            $ref: '#/components/schemas/Mark'
          description: 'With the feedback `marks`: one for each peg.'
      examples:
      - bul: 3
        pgia: 0
    ScoreRequest:
      type: object
      description: Rules, and two codes that are legal under them.
      required:
      - secret
      - guess
      properties:
        preset:
          oneOf:
          - $ref: '#/components/schemas/Preset'
          - type: 'null'
        length:
          type:
          - integer
          - 'null'
          format: int32
          description: Pegs in a code.
          maximum: 10
          minimum: 1
        colors:
          type:
          - integer
          - 'null'
          format: int32
          description: |-
            How many colors, from the front of the preset's palette. The server also takes a list of names
            here, as under `rules`.
          maximum: 16
          minimum: 2
        max_guesses:
          type:
          - integer
          - 'null'
          format: int32
          description: Guesses that a player gets.
          maximum: 100
          minimum: 1
        repeats:
          type:
          - boolean
          - 'null'
          description: Whether a color may occur twice, in the secret and in guesses.
        guess_repeats:
          type:
          - boolean
          - 'null'
          description: Overrides `repeats` for guesses alone.
        leading_zero:
          type:
          - boolean
          - 'null'
          description: With false no secret starts with the palette's first color. A guess still may.
        hard:
          type:
          - boolean
          - 'null'
          description: Whether every guess must fit all earlier scores.
        feedback:
          oneOf:
          - $ref: '#/components/schemas/Feedback'
          - type: 'null'
        rules:
          $ref: '#/components/schemas/Rules'
          description: Rules as a game gives them out. The server also takes only some of them. Flat fields override these, and these the preset.
        secret:
          $ref: '#/components/schemas/WrittenCode'
        guess:
          $ref: '#/components/schemas/WrittenCode'
      additionalProperties: false
      examples:
      - guess:
        - red
        - red
        - red
        - pink
        secret:
        - red
        - red
        - pink
        - pink
    ScoredGuess:
      type: object
      description: |-
        A guess, and what the rules' feedback told it. A game's turn, or the whole reply to a guess, can be
        sent as it is. Its number is its place in the list.
      required:
      - guess
      properties:
        guess:
          $ref: '#/components/schemas/WrittenCode'
        bul:
          type:
          - integer
          - 'null'
          format: int32
          description: Needed unless there are `marks`.
          maximum: 10
          minimum: 0
        pgia:
          type:
          - integer
          - 'null'
          format: int32
          description: Needed with the feedback `counts`.
          maximum: 10
          minimum: 0
        marks:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Mark'
          description: 'With the feedback `marks`: one for each peg.'
    Seat:
      type: object
      description: A seat in a duel.
      required:
      - seat
      - token
      - duel
      properties:
        seat:
          type: integer
          minimum: 0
          description: 0 or 1.
        token:
          type: string
          description: 'Send it as `Authorization: Bearer TOKEN`. The server keeps only its hash.'
        duel:
          $ref: '#/components/schemas/Duel'
    SolveRequest:
      type: object
      description: Rules, and the turns so far. A game's `rules` and `guesses` can be sent as they are.
      properties:
        preset:
          oneOf:
          - $ref: '#/components/schemas/Preset'
          - type: 'null'
        length:
          type:
          - integer
          - 'null'
          format: int32
          description: Pegs in a code.
          maximum: 10
          minimum: 1
        colors:
          type:
          - integer
          - 'null'
          format: int32
          description: |-
            How many colors, from the front of the preset's palette. The server also takes a list of names
            here, as under `rules`.
          maximum: 16
          minimum: 2
        max_guesses:
          type:
          - integer
          - 'null'
          format: int32
          description: Guesses that a player gets.
          maximum: 100
          minimum: 1
        repeats:
          type:
          - boolean
          - 'null'
          description: Whether a color may occur twice, in the secret and in guesses.
        guess_repeats:
          type:
          - boolean
          - 'null'
          description: Overrides `repeats` for guesses alone.
        leading_zero:
          type:
          - boolean
          - 'null'
          description: With false no secret starts with the palette's first color. A guess still may.
        hard:
          type:
          - boolean
          - 'null'
          description: Whether every guess must fit all earlier scores.
        feedback:
          oneOf:
          - $ref: '#/components/schemas/Feedback'
          - type: 'null'
        rules:
          $ref: '#/components/schemas/Rules'
          description: Rules as a game gives them out. The server also takes only some of them. Flat fields override these, and these the preset.
        guesses:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/ScoredGuess'
          maxItems: 100
          description: The turns so far, in order.
        strategy:
          oneOf:
          - $ref: '#/components/schemas/Strategy'
          - type: 'null'
      additionalProperties: false
      examples:
      - guesses:
        - bul: 1
          guess:
          - red
          - red
          - blue
          - blue
          pgia: 0
    Standing:
      type: object
      description: How one player of a room is doing.
      required:
      - player
      - name
      - status
      - rank
      - turns
      - best_bul
      - hints_used
      - seconds_taken
      - joined_late
      - points
      - total_points
      - total_rank
      properties:
        player:
          type: integer
          format: int32
          description: From 0, in order of joining. A number is never used again.
          minimum: 0
        name:
          type:
          - string
          - 'null'
          description: What to call the player. Show it as text, never as markup.
        status:
          $ref: '#/components/schemas/GameStatus'
        rank:
          type:
          - integer
          - 'null'
          description: 'For a winner: by fewest turns, then hints, then seconds. Equals share a rank.'
          minimum: 0
        turns:
          type: integer
          description: Guesses made.
          minimum: 0
        best_bul:
          type:
          - integer
          - 'null'
          format: int32
          description: The most bul of any guess. Null for a player who took a hint, until the room is finished.
          minimum: 0
        hints_used:
          type: integer
          format: int32
          description: Positions in which a hint was asked for.
          minimum: 0
        seconds_taken:
          type:
          - number
          - 'null'
          format: double
          description: From the start, or from a later join, to the game's end. In tenths.
        joined_late:
          type: boolean
          description: Whether they joined a room with a lobby after its start.
        points:
          type: integer
          format: int32
          description: 'For a win: `max_guesses` + 1 − `turns` − `hints_used`, and at least 1. Otherwise 0.'
          minimum: 0
        total_points:
          type: integer
          format: int32
          description: Over this round so far, and those that the player was kept through.
          minimum: 0
        total_rank:
          type: integer
          description: By `total_points`. Equals share a rank.
          minimum: 0
        guesses:
          type: array
          items:
            $ref: '#/components/schemas/Turn'
          description: Only from this player's own route, and for whoever may see them.
        secret:
          type: array
          items:
            type: string
          description: With `own_codes`, this player's. It comes with `guesses`, but for the player only once their game is over.
    Strategy:
      type: string
      description: '`best` (the default) takes the fewest guesses on average, `minimax` is Knuth''s, and `simple` plays the first code that fits.'
      enum:
      - best
      - minimax
      - simple
    Turn:
      allOf:
      - $ref: '#/components/schemas/Score'
      - type: object
        required:
        - turn
        - guess
        properties:
          turn:
            type: integer
            description: From 1.
            minimum: 0
          guess:
            type: array
            items:
              type: string
            description: The color of each peg.
          at:
            type: string
            format: date-time
            description: When it was played, to the second. Absent on turns that were stored without a time.
          conflict_clue:
            type: integer
            description: 'In a puzzle: the first clue that the guess does not fit, from 1.'
            minimum: 0
          by:
            type: string
            description: Who played it, if the guess said. Show it as text, never as markup.
      description: A guess and its score.
    WatchLink:
      type: object
      description: What to send to those who may watch.
      required:
      - watch_id
      properties:
        watch_id:
          type: string
          description: Opaque, and safe in a URL. It is the same each time, and on every server.
    WatchedGame:
      type: object
      description: A game without the ids that give control of it, or lead to its room.
      required:
      - version
      - status
      - mode
      - rules
      - guesses
      - guesses_left
      - hints_used
      - created_at
      - expires_at
      properties:
        version:
          type: integer
          format: int64
          description: Grows with each change.
          minimum: 0
        status:
          $ref: '#/components/schemas/GameStatus'
        mode:
          $ref: '#/components/schemas/GameMode'
        daily:
          type: string
          format: date
          description: The date of a daily game.
        room_status:
          $ref: '#/components/schemas/RoomStatus'
          description: 'In a room: where that stands.'
        deadline:
          type:
          - string
          - 'null'
          format: date-time
          description: 'In a room: when that closes, or null.'
        rules:
          $ref: '#/components/schemas/Rules'
        clues:
          type: array
          items:
            $ref: '#/components/schemas/Clue'
          description: 'In a puzzle: scored guesses that exactly one code fits. A lobby does not show them.'
        guesses:
          type: array
          items:
            $ref: '#/components/schemas/Turn'
          description: The turns so far, in order.
        guesses_left:
          type: integer
          description: Guesses not used.
          minimum: 0
        hints_used:
          type: integer
          format: int32
          description: Positions in which a hint was asked for.
          minimum: 0
        created_at:
          type: string
          format: date-time
          description: When it was created.
        expires_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When it is forgotten, unless it changes before. Null if the server forgets nothing.
        resigned:
          type: boolean
          description: Present, and true, if the player gave up.
        closed:
          type: boolean
          description: Present, and true, if its room finished while it was in play.
        secret:
          type: array
          items:
            type: string
          description: The code, once it may be seen.
        finished_at:
          type: string
          format: date-time
          description: When it ended.
        share:
          type: string
          description: The result, and a spoiler-free row of emoji for each guess.
    WeighedGuess:
      type: object
      description: The guess that was sent to be weighed.
      required:
      - consistent
      - conflict_turn
      - bits_expected
      - worst_case
      properties:
        consistent:
          type: boolean
          description: Whether it fits every score.
        conflict_turn:
          type:
          - integer
          - 'null'
          description: The first turn that it does not fit.
          minimum: 0
        conflict_clue:
          type: integer
          description: 'In a puzzle: the first clue that it does not fit, from 1.'
          minimum: 0
        bits_expected:
          type:
          - number
          - 'null'
          format: double
          description: The entropy of its scores.
        worst_case:
          type:
          - integer
          - 'null'
          format: int64
          description: The most codes that any of its scores would leave.
          minimum: 0
    WrittenCode:
      type: array
      items:
        type: string
        examples:
        - - red
          - blue
          - green
          - pink
      description: |-
        A code: a color for each peg. A color is its name in any case, a prefix that fits it alone, its
        Hebrew name or its emoji. The server also takes the code as text, such as `r b g pi`, and finds it in a
        longer text in `<guess></guess>`, or after a label such as `Guess:`.
  securitySchemes:
    api_key:
      type: apiKey
      in: header
      name: X-Api-Key
      description: One of the operator's keys. It lifts the rate limit. A private server needs it to start a game, duel or room, and for the routes of the Solver.
    token:
      type: http
      scheme: bearer
      description: The token of a player, or of a room's host.
    token_header:
      type: apiKey
      in: header
      name: X-Bulpgia-Token
      description: The same token, where a proxy uses `Authorization` itself. This one wins.
security:
- {}
- api_key: []
tags:
- name: Games
  description: One player breaks a code.
- name: Watching
  description: Links that show a game, and control nothing.
- name: Duels
  description: Two players break each other's codes.
- name: Rooms
  description: Many people break one code.
- name: Solver
  description: Scores and guesses, without a game.
- name: Reference
  description: What a frontend needs to know.
- name: Operations
  description: For whoever runs the server.
