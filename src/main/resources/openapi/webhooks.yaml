paths:
  /api/v1/companies/{company}/sources:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
    get:
      tags: [Sources]
      summary: "List the sources"
      description: "Role: viewer."
      parameters:
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/Source'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/sources/{code}:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
    get:
      tags: [Sources]
      summary: "Read a source"
      description: "Role: viewer."
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Source'}}}}
        default: {$ref: '#/components/responses/Problem'}
    put:
      tags: [Sources]
      summary: "Create or replace a source"
      description: "A change of the mapping reads the held deliveries again. Role: admin."
      parameters:
        - $ref: '#/components/parameters/ifMatch'
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Source'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Source'}}}}
        '201': {description: Created, content: {application/json: {schema: {$ref: '#/components/schemas/Source'}}}}
        default: {$ref: '#/components/responses/Problem'}
    patch:
      tags: [Sources]
      summary: "Change a source by a JSON merge patch"
      description: "Role: admin."
      parameters:
        - $ref: '#/components/parameters/ifMatch'
      requestBody: {required: true, content: {application/json: {schema: {type: object}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Source'}}}}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      tags: [Sources]
      summary: "Remove a source"
      description: "Its records stay. While deliveries wait or are held, it needs ?discard=true. Role: admin."
      parameters:
        - $ref: '#/components/parameters/ifMatch'
      responses:
        '204': {description: Done}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/sources/{code}/secret:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
    post:
      tags: [Sources]
      summary: "Change the secret"
      description: "It is made unless the body gives one as {secret}. The old one is accepted for 24 hours. Role: admin."
      parameters:
        - {name: endOverlap, in: query, schema: {type: boolean}, description: "The old secret is refused from now on."}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Secret'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/sources/{code}/held:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
    get:
      tags: [Sources]
      summary: "List the held records"
      description: "Role: viewer."
      parameters:
        - $ref: '#/components/parameters/heldReason'
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/HeldRecord'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/sources/{code}/held/{id}:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
      - {name: id, in: path, required: true, schema: {type: string}}
    delete:
      tags: [Sources]
      summary: "Dismiss a held record"
      description: "Role: editor."
      responses:
        '204': {description: Done}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/sources/{code}/held/{id}/mend:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
      - {name: id, in: path, required: true, schema: {type: string}}
    post:
      tags: [Sources]
      summary: "Answer a held record's doubt"
      description: "It changes the source as one of the record's mends says, and reads all that is held again. Role: admin."
      requestBody: {required: true, content: {application/json: {schema: {type: object, properties: {mend: {type: string, description: "The mend's code."}}}}}}
      responses:
        '202': {description: Accepted}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/sources/{code}/replay:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
    post:
      tags: [Sources]
      summary: "Read the held deliveries again, or all"
      description: "Role: editor."
      parameters:
        - {name: all, in: query, schema: {type: boolean}, description: "Apply every delivery again, held or not."}
        - {name: since, in: query, schema: {type: string}, description: "A time with its offset."}
      responses:
        '202': {description: Accepted, content: {application/json: {schema: {$ref: '#/components/schemas/Replayed'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/sources/{code}/deliveries:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
    get:
      tags: [Sources]
      summary: "List the deliveries, newest first"
      description: "Role: viewer."
      parameters:
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/PostLine'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/sources/{code}/deliveries/{number}:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
      - {name: number, in: path, required: true, schema: {type: string}}
    get:
      tags: [Sources]
      summary: "Read a delivery"
      description: "Role: viewer."
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Post'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/sources/{code}/deliveries/{number}/replay:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
      - {name: number, in: path, required: true, schema: {type: string}}
    post:
      tags: [Sources]
      summary: "Apply a delivery again"
      description: "It leaves alone what later deliveries or people have changed. Role: editor."
      responses:
        '202': {description: Accepted}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/sources/{code}/refusals:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
    get:
      tags: [Sources]
      summary: "List the last 50 refusals"
      description: "Role: viewer."
      parameters:
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/SourceRefusal'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/endpoints:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
    get:
      tags: [Endpoints]
      summary: "List the endpoints"
      description: "Role: viewer."
      parameters:
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/Endpoint'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/endpoints/{code}:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
    get:
      tags: [Endpoints]
      summary: "Read an endpoint"
      description: "Role: viewer."
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Endpoint'}}}}
        default: {$ref: '#/components/responses/Problem'}
    put:
      tags: [Endpoints]
      summary: "Create or replace an endpoint"
      description: "An address that may not be called gets 422, unless the endpoint is paused. Role: admin."
      parameters:
        - $ref: '#/components/parameters/ifMatch'
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Endpoint'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Endpoint'}}}}
        '201': {description: Created, content: {application/json: {schema: {$ref: '#/components/schemas/Endpoint'}}}}
        default: {$ref: '#/components/responses/Problem'}
    patch:
      tags: [Endpoints]
      summary: "Change an endpoint by a JSON merge patch"
      description: "Role: admin."
      parameters:
        - $ref: '#/components/parameters/ifMatch'
      requestBody: {required: true, content: {application/json: {schema: {type: object}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Endpoint'}}}}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      tags: [Endpoints]
      summary: "Remove an endpoint"
      description: "Role: admin."
      parameters:
        - $ref: '#/components/parameters/ifMatch'
      responses:
        '204': {description: Done}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/endpoints/{code}/secret:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
    post:
      tags: [Endpoints]
      summary: "Change the signing secret"
      description: "Calls carry both signatures for 24 hours. Role: admin."
      parameters:
        - {name: endOverlap, in: query, schema: {type: boolean}, description: "Calls carry only the new signature."}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Secret'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/endpoints/{code}/test:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
    post:
      tags: [Endpoints]
      summary: "Send a test event"
      description: "Role: editor."
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Attempt'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/endpoints/{code}/resume:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
    post:
      tags: [Endpoints]
      summary: "Enable it, and send all that waits"
      description: "Role: editor."
      responses:
        '202': {description: Accepted}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/endpoints/{code}/recover:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
    post:
      tags: [Endpoints]
      summary: "Send the failed deliveries again"
      description: "Test events are left out. Role: editor."
      parameters:
        - {name: since, in: query, schema: {type: string}, description: "A time with its offset."}
      responses:
        '202': {description: Accepted, content: {application/json: {schema: {$ref: '#/components/schemas/Replayed'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/endpoints/{code}/deliveries:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
    get:
      tags: [Endpoints]
      summary: "List the deliveries that were tried, newest first"
      description: "Role: viewer."
      parameters:
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/PushLine'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/endpoints/{code}/deliveries/{number}:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
      - {name: number, in: path, required: true, schema: {type: string}}
    get:
      tags: [Endpoints]
      summary: "Read a delivery and its attempts"
      description: "Role: viewer."
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Push'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/endpoints/{code}/deliveries/{number}/resend:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
      - {name: number, in: path, required: true, schema: {type: string}}
    post:
      tags: [Endpoints]
      summary: "Send a delivery again"
      description: "Role: editor."
      responses:
        '202': {description: Accepted}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/endpoints/{code}/deliveries/{number}/skip:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
      - {name: number, in: path, required: true, schema: {type: string}}
    post:
      tags: [Endpoints]
      summary: "Set a waiting delivery aside"
      description: "Role: editor."
      responses:
        '202': {description: Accepted}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/endpoints/{code}/deliveries/{number}/give-up:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
      - {name: number, in: path, required: true, schema: {type: string}}
    post:
      tags: [Endpoints]
      summary: "Give up a delivery that was set aside"
      description: "It no longer counts as missing, and no recovery sends it. Role: editor."
      responses:
        '204': {description: Done}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/endpoints/{code}/send-all:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
    post:
      tags: [Endpoints]
      summary: "Send all current records"
      description: "Role: editor."
      parameters:
        - $ref: '#/components/parameters/ifMatch'
      responses:
        '202': {description: Accepted}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/changes:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
    get:
      tags: [Endpoints]
      summary: "Pull the events"
      description: "From the oldest that is kept, or with after=latest from now. next is never null. A cursor that is too old gets 410. Role: viewer."
      parameters:
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
        - {name: table, in: query, schema: {type: array, items: {type: string}}, description: "Only these tables."}
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/Event'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
components:
  schemas:
    Source:
      type: object
      properties:
        code: {type: string, readOnly: true}
        name: {type: string}
        table: {type: string}
        format: {type: string, enum: [json, cloudevents, debezium]}
        auth: {$ref: '#/components/schemas/SourceAuth'}
        secret: {type: string, description: "Made unless given. Only the 201 shows it."}
        records: {type: string, description: "A JSON Pointer to a record or an array of them."}
        version: {type: string, description: "A JSON Pointer, in the record or else in its event, to a number or a time. For Debezium, /source."}
        id: {type: string, description: "A JSON Pointer to the sender's own id for a record. With it, a change of the key is a rename."}
        events: {type: object, additionalProperties: {type: string, enum: [change, delete, ignore]}, description: "What the events of these names do."}
        databaseTables: {type: object, additionalProperties: {type: boolean}, description: "For Debezium, whether each table's rows are taken. Without one that is, the first to come is."}
        doubts: {type: object, additionalProperties: {type: string, enum: [accept, repair]}, description: "By kind: zeros, shortened, date, recast, apostrophe, error, garbled, look-alike, false or changed-key."}
        fields: {type: array, items: {$ref: '#/components/schemas/SourceField'}, description: "Without it, each field takes the member with its code."}
        maxBytes: {type: integer}
        maxPerSecond: {type: integer}
        url: {type: string, readOnly: true, description: "Where the sender posts."}
        received: {type: integer, readOnly: true}
        waiting: {type: integer, readOnly: true}
        held: {type: integer, readOnly: true}
    SourceAuth:
      type: object
      properties:
        scheme: {type: string, enum: [standard-webhooks, hmac, bearer]}
        header: {type: string}
        encoding: {type: string, enum: [hex, base64]}
        prefix: {type: string}
        idHeader: {type: string}
    SourceField:
      type: object
      properties:
        target: {type: string}
        source: {type: string, description: "A JSON Pointer."}
        constant: {type: string}
        map: {type: object, additionalProperties: {type: string}}
    Secret:
      type: object
      properties:
        secret: {type: string}
    Replayed:
      type: object
      properties:
        deliveries: {type: integer}
    PostLine:
      type: object
      properties:
        number: {type: integer}
        receivedAt: {type: string, format: date-time}
        processedAt: {type: [string, 'null'], format: date-time}
        records: {type: integer}
        held: {type: integer}
        remark: {type: [string, 'null']}
    Post:
      type: object
      properties:
        number: {type: integer}
        receivedAt: {type: string, format: date-time}
        headers: {type: object, additionalProperties: {type: string}}
        body: {type: string}
    SourceRefusal:
      type: object
      properties:
        at: {type: string, format: date-time}
        status: {type: integer}
        detail: {type: string}
    Endpoint:
      type: object
      properties:
        code: {type: string, readOnly: true}
        name: {type: string}
        url: {type: string, description: "Only admins see its path."}
        tables: {type: array, items: {type: string}}
        filters: {type: object, additionalProperties: true, description: "By table."}
        batch: {type: integer, description: "The most events in a call, up to 1,000."}
        paused: {type: boolean}
        secret: {type: string, readOnly: true, description: "Only the 201 shows it."}
        state: {type: string, enum: [paused, disabled, failing, behind, incomplete, up-to-date], readOnly: true}
        problem: {type: [string, 'null'], readOnly: true}
        waiting: {type: integer, readOnly: true, description: "The calls that are ready, and its tables' changes that are still in the log."}
        setAside: {type: integer, readOnly: true, description: "The calls that were set aside, and not sent or given up since."}
        nextAttemptAt: {type: [string, 'null'], format: date-time, readOnly: true}
        deliveredAt: {type: [string, 'null'], format: date-time, readOnly: true}
    PushLine:
      type: object
      properties:
        number: {type: integer}
        summary: {type: string}
        state: {type: string, enum: [waiting, delivered, failed, given-up]}
        createdAt: {type: string, format: date-time}
        attempts: {type: integer}
        status: {type: [integer, 'null']}
        millis: {type: [integer, 'null']}
        reply: {type: [string, 'null']}
    Push:
      type: object
      properties:
        number: {type: integer}
        summary: {type: string}
        state: {type: string, enum: [waiting, delivered, failed, given-up]}
        createdAt: {type: string, format: date-time}
        body: {type: object, additionalProperties: true}
        attempts: {type: array, items: {$ref: '#/components/schemas/Attempt'}}
    Attempt:
      type: object
      properties:
        at: {type: string, format: date-time}
        status: {type: [integer, 'null'], description: "Null where no reply came."}
        millis: {type: integer}
        reply: {type: string, description: "The start of the reply, or why none came."}
    Event:
      type: object
      properties:
        type: {type: string, description: "TABLE.created, .updated, .withdrawn or .deleted."}
        timestamp: {type: string, format: date-time}
        data: {$ref: '#/components/schemas/Record'}
        previousKey: {type: object, additionalProperties: true, description: "For a rename."}
        erased: {type: boolean, description: "For an erased record, of which only the id is left."}
