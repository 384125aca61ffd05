paths:
  /api/v1/companies/{company}/connectors:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
    get:
      tags: [Connectors]
      summary: "List the connectors"
      description: "Role: viewer."
      parameters:
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/Connector'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/connectors/{code}:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
    get:
      tags: [Connectors]
      summary: "Read a connector"
      description: "Role: viewer."
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Connector'}}}}
        default: {$ref: '#/components/responses/Problem'}
    put:
      tags: [Connectors]
      summary: "Create or replace a connector"
      description: "It calls nothing. A secret that is left out stays, unless the address changes. Role: admin."
      parameters:
        - $ref: '#/components/parameters/ifMatch'
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Connector'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Connector'}}}}
        '201': {description: Created, content: {application/json: {schema: {$ref: '#/components/schemas/Connector'}}}}
        default: {$ref: '#/components/responses/Problem'}
    patch:
      tags: [Connectors]
      summary: "Change a connector by a JSON merge patch"
      description: "Role: admin."
      parameters:
        - $ref: '#/components/parameters/ifMatch'
      requestBody: {required: true, content: {application/json: {schema: {type: object}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Connector'}}}}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      tags: [Connectors]
      summary: "Remove a connector"
      description: "Its syncs must be removed first. Role: admin."
      parameters:
        - $ref: '#/components/parameters/ifMatch'
      responses:
        '204': {description: Done}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/connectors/{code}/test:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
    post:
      tags: [Connectors]
      summary: "Sign in, and see that it works"
      description: "A failure is a 422 with the reason. Role: editor."
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, properties: {detail: {type: string}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/connectors/{code}/entities:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
    get:
      tags: [Connectors]
      summary: "List what the system has"
      description: "For a folder, its files. Role: admin."
      parameters:
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/Entity'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/connectors/{code}/entities/{name}:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
      - {name: name, in: path, required: true, schema: {type: string}}
    get:
      tags: [Connectors]
      summary: "Describe an entity, with its fields"
      description: "Role: admin."
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Entity'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/syncs:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
    get:
      tags: [Syncs]
      summary: "List the syncs"
      description: "Role: viewer."
      parameters:
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/Sync'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/syncs/{code}:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
    get:
      tags: [Syncs]
      summary: "Read a sync"
      description: "Role: viewer."
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Sync'}}}}
        default: {$ref: '#/components/responses/Problem'}
    put:
      tags: [Syncs]
      summary: "Create or replace a sync"
      description: "It starts by itself unless it is paused. One that reads creates its table if that is missing. Role: admin."
      parameters:
        - $ref: '#/components/parameters/ifMatch'
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Sync'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Sync'}}}}
        '201': {description: Created, content: {application/json: {schema: {$ref: '#/components/schemas/Sync'}}}}
        '202': {$ref: '#/components/responses/Deferred'}
        default: {$ref: '#/components/responses/Problem'}
    patch:
      tags: [Syncs]
      summary: "Change a sync by a JSON merge patch"
      description: "Role: admin."
      parameters:
        - $ref: '#/components/parameters/ifMatch'
      requestBody: {required: true, content: {application/json: {schema: {type: object}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Sync'}}}}
        '202': {$ref: '#/components/responses/Deferred'}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      tags: [Syncs]
      summary: "Remove a sync"
      description: "The records stay on both sides. Role: admin."
      parameters:
        - $ref: '#/components/parameters/ifMatch'
      responses:
        '204': {description: Done}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/syncs/{code}/preview:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
    post:
      tags: [Syncs]
      summary: "See what a PUT would do"
      description: "It changes nothing on either side. Role: admin."
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Sync'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/SyncPreview'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/syncs/{code}/run:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
    post:
      tags: [Syncs]
      summary: "Run now"
      description: "Role: editor."
      parameters:
        - {name: full, in: query, schema: {type: boolean}, description: "List everything, which finds deletes and drift."}
      responses:
        '202': {description: Accepted}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/syncs/{code}/confirm:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
    post:
      tags: [Syncs]
      summary: "Let through what has stopped it"
      description: "The removals behind the brake, or a file with doubts. Role: editor."
      parameters:
        - {name: file, in: query, schema: {type: string, enum: [accept, repair, skip]}, description: "For a file: take it as it is (the default), repair what can be, or pass it over."}
      responses:
        '202': {description: Accepted}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/syncs/{code}/compare:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
    post:
      tags: [Syncs]
      summary: "Compare both sides"
      description: "It changes nothing on either. Role: editor."
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/SyncComparison'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/syncs/{code}/runs:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
    get:
      tags: [Syncs]
      summary: "List the last runs that did something, newest first"
      description: "Role: viewer."
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/SyncRun'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/syncs/{code}/held:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
    get:
      tags: [Syncs]
      summary: "List the held records"
      description: "Role: viewer."
      parameters:
        - $ref: '#/components/parameters/heldReason'
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/HeldRecord'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/syncs/{code}/held/decisions:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
    post:
      tags: [Syncs]
      summary: "Decide on held records"
      description: "The next run carries it out, if the values that were held still stand. Role: editor."
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Decision'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, properties: {decided: {type: integer}, stillHeld: {type: integer}}}}}}
        '202': {$ref: '#/components/responses/Deferred'}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/syncs/{code}/held/retry:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
    post:
      tags: [Syncs]
      summary: "Try the held records again"
      description: "Role: editor."
      responses:
        '202': {description: Accepted}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/tables/{table}/records/{id}/syncs:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: table, in: path, required: true, schema: {type: string}}
      - {name: id, in: path, required: true, schema: {type: string}}
    get:
      tags: [Records]
      summary: "Ask each outside system whether it has this version"
      description: "Role: viewer."
      parameters:
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/SyncSighting'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
components:
  schemas:
    Connector:
      type: object
      required: [kind]
      description: "Which members there are depends on the kind; a partner's kind has its own. Only admins see more than the kind and the name."
      additionalProperties: true
      properties:
        code: {type: string, readOnly: true}
        kind: {type: string, description: "business-central, odata, sql, sftp, or a partner's."}
        name: {type: string}
        secret: {type: string, writeOnly: true, description: "The client secret, token, password or private key."}
        url: {type: string, description: "business-central and odata: the service's root."}
        company: {type: string, description: "business-central: its name or id there."}
        auth:
          type: object
          description: "business-central and odata."
          properties:
            scheme: {type: string, enum: [oauth2, basic, bearer, header], description: "The last two are for odata."}
            tokenUrl: {type: string}
            clientId: {type: string}
            scope: {type: string}
            user: {type: string}
            name: {type: string, description: "The header that carries the secret."}
        query: {type: object, additionalProperties: {type: string}, description: "odata: added to every address."}
        headers: {type: object, additionalProperties: {type: string}, description: "odata: added to every call."}
        dialect: {type: string, enum: [postgresql, sqlserver, mariadb]}
        host: {type: string, description: "sql and sftp."}
        port: {type: integer}
        database: {type: string}
        user: {type: string}
        tls: {type: string, enum: [verify, require, 'off']}
        hostKey: {type: string, description: "sftp: the fingerprint, or the line from known_hosts."}
        folder: {type: string}
        hasSecret: {type: boolean, readOnly: true}
        syncs: {type: array, items: {type: string}, readOnly: true}
    Entity:
      type: object
      required: [name, key, writable]
      properties:
        name: {type: string}
        label: {type: string}
        key: {type: array, items: {type: string}, description: "Empty where it is not known, and in the list of a database with over 200 tables."}
        writable: {type: boolean}
        template: {type: [string, 'null'], description: "The table template that it has a ready mapping for."}
        fields:
          type: array
          items: {type: object, properties: {name: {type: string}, type: {type: string}, maxLength: {type: [integer, 'null']}, options: {type: array, items: {type: string}}, writable: {type: boolean}}}
    Sync:
      type: object
      required: [connector, entity, table, direction]
      properties:
        code: {type: string, readOnly: true}
        name: {type: string}
        connector: {type: string}
        entity: {type: string, description: "For a folder, a file's name, in which a star stands for anything."}
        table: {type: string}
        direction: {type: string, enum: [read, write, both]}
        filter: {type: object, additionalProperties: {type: string}, description: "An expression by field."}
        compareEvery: {type: [string, 'null'], description: "How often both sides are compared, from PT1M to P31D. By default only on demand."}
        every: {type: string, description: "How often it looks for changes there, from PT1S to PT24H (PT1M). A change here is written at once."}
        paused: {type: boolean}
        fields:
          type: array
          description: "Without them, each field takes the ready mapping's property, or else the one of its name."
          items:
            type: object
            required: [remote]
            properties:
              field: {type: string}
              remote: {type: string}
              map: {type: object, additionalProperties: {type: string}, description: "From theirs to ours where the sync only reads, and else from ours to theirs. An empty text is a blank."}
              constant: {type: string, description: "In the place of a field. Where it is a part of their key, or the sync only reads, it says which of their records are meant."}
        onMatch: {type: string, enum: [hold, adopt]}
        onDrift: {type: string, enum: [hold, restore]}
        onRemove: {type: string, enum: [block, leave, delete]}
        files: {type: string, enum: [changes, full], description: "For a folder: what one file holds."}
        cursor: {type: string, description: "A time or a whole number there that rises with each change, in the place of the entity's own."}
        block: {type: object, properties: {remote: {type: string}, constant: {type: string}}, description: "What blocks a record there, in the place of the entity's own way."}
        state: {type: string, enum: [paused, unreachable, stopped, needs-attention, behind, up-to-date], readOnly: true, description: "The first that holds."}
        problem: {type: [string, 'null'], readOnly: true}
        held: {type: integer, readOnly: true}
        removals: {type: integer, readOnly: true, description: "How many wait behind the brake."}
        progress: {type: [string, 'null'], readOnly: true}
        ranAt: {type: [string, 'null'], format: date-time, readOnly: true}
        comparison: {type: [object, 'null'], additionalProperties: true, readOnly: true, description: "The last, as compare answers."}
    SyncPreview:
      type: object
      required: [create, update, unchanged, hold, remove]
      properties:
        create: {type: integer}
        update: {type: integer}
        unchanged: {type: integer}
        hold: {type: integer}
        remove: {type: integer}
        examples:
          type: array
          items:
            type: object
            properties:
              kind: {type: string, enum: [create, update, hold, withdraw]}
              here: {type: boolean}
              key: {type: string}
              detail: {type: string}
              differences: {type: array, items: {type: object, properties: {field: {type: string}, from: {type: [string, 'null']}, to: {type: [string, 'null']}}}}
    SyncComparison:
      type: object
      required: [equal, missing, extra, different]
      description: "Missing and extra are said of the outside system."
      properties:
        checkedAt: {type: string, format: date-time}
        equal: {type: integer}
        missing: {type: integer}
        extra: {type: integer}
        different: {type: integer}
    SyncRun:
      type: object
      properties:
        startedAt: {type: string, format: date-time}
        endedAt: {type: string, format: date-time}
        listedAll: {type: boolean}
        counts: {type: object, additionalProperties: {type: integer}, description: "createdHere, changedHere, removedHere, the same for There, and held."}
        problem: {type: [string, 'null']}
    SyncSighting:
      type: object
      properties:
        sync: {type: string}
        name: {type: string}
        connector: {type: string, description: "Its name."}
        status: {type: string, enum: [current, different, missing, extra, waiting, held, not-due, unreachable]}
        detail: {type: string}
