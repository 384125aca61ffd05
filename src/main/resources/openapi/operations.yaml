paths:
  /readyz:
    get:
      tags: [Server]
      summary: "See whether the server reaches its database"
      description: "Needs no token. 503 while the database is away."
      security: []
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, additionalProperties: {type: string}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /metrics:
    get:
      tags: [Server]
      summary: "Read the metrics, for Prometheus"
      description: "Role: the operator, or the token of --metrics-token."
      responses:
        '200': {description: Done, content: {text/plain: {schema: {type: string}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/status:
    get:
      tags: [Server]
      summary: "See how the environment is doing"
      description: "Role: the operator."
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Status'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}:
    delete:
      tags: [Companies]
      summary: "Delete a company, with all that it has"
      description: "Role: the operator."
      parameters:
        - {name: confirm, in: query, schema: {type: string}, description: "The company's code again. Without it: 409."}
      responses:
        '204': {description: Done}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/under-way:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
    get:
      tags: [Companies]
      summary: "See the long work that this server is doing for the company"
      description: "Role: viewer. Imports, reverts, exports, previews and comparisons, with their progress. While one `writes`, other changes of records wait."
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, properties: {items: {type: array, items: {type: object, properties: {what: {type: string}, progress: {type: [string, 'null']}, seconds: {type: integer}, writes: {type: boolean}}}}, next: {type: 'null'}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/export:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
    get:
      tags: [Companies]
      summary: "Export all that a company has, as a ZIP"
      description: "Role: the operator."
      responses:
        '200': {description: Done, content: {application/zip: {schema: {type: string}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/subsidiaries:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
    post:
      tags: [Companies]
      summary: "Add a company like this one"
      description: "Role: the operator."
      requestBody: {required: true, content: {application/json: {schema: {type: object, required: [name], properties: {code: {type: string}, name: {type: string}}}}}}
      responses:
        '201': {description: Done, content: {application/json: {schema: {type: object, properties: {code: {type: string}, name: {type: string}, steps: {type: array, items: {$ref: '#/components/schemas/SetupStep'}}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/audit/export:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
    get:
      tags: [Companies]
      summary: "Export the audit trail as CSV"
      description: "Role: admin."
      parameters:
        - {name: from, in: query, schema: {type: string}, description: "A time, or a day in UTC."}
        - {name: to, in: query, schema: {type: string}, description: "A time, or a day in UTC, which is included."}
        - {name: author, in: query, schema: {type: string}}
        - {name: q, in: query, schema: {type: string}, description: "A text in the action or its subject."}
      responses:
        '200': {description: Done, content: {text/csv: {schema: {type: string}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/setup:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
    get:
      tags: [Companies]
      summary: "Export the set-up"
      description: "It has no records and no secrets. Role: admin."
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/SetupFile'}}}}
        default: {$ref: '#/components/responses/Problem'}
    post:
      tags: [Companies]
      summary: "Apply a set-up file"
      description: "It removes nothing. A piece that is refused has a problem, and the others go on. If-Match takes a preview's tag. Role: admin."
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/SetupFile'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/SetupPlan'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/setup/preview:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
    post:
      tags: [Companies]
      summary: "See what a set-up file would change"
      description: "Role: admin."
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/SetupFile'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/SetupPlan'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/tables/{table}/records/{id}/erase:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: table, in: path, required: true, schema: {type: string}}
      - {name: id, in: path, required: true, schema: {type: string}}
    post:
      tags: [Records]
      summary: "Erase a record, here and at its subscribers"
      description: "Its row and history are cleared at once, and messages and logs soon after. It may be deleted already. Role: admin."
      responses:
        '202': {description: "Done, unless it names the proposal as which it waits", content: {application/json: {schema: {$ref: '#/components/schemas/Deferred'}}}}
        default: {$ref: '#/components/responses/Problem'}
components:
  schemas:
    SetupFile:
      type: object
      required: [format]
      properties:
        format: {type: integer, description: "1."}
        parties: {type: object, additionalProperties: {type: object, additionalProperties: true}, description: "By code, each as its PUT states it."}
        tables: {type: object, additionalProperties: {type: object, additionalProperties: true}, description: "By code, each as its PUT states it."}
        topics: {type: object, additionalProperties: {type: object, additionalProperties: true}, description: "By code, each as its PUT states it."}
        subscriptions: {type: object, additionalProperties: {type: object, additionalProperties: true}, description: "By code, each as its PUT states it."}
        connectors: {type: object, additionalProperties: {type: object, additionalProperties: true}, description: "By code, the kind and the name of those that the syncs need. A file creates none."}
        syncs: {type: object, additionalProperties: {type: object, additionalProperties: true}, description: "By code, each as its PUT states it."}
        connectionPoints: {type: object, additionalProperties: {type: object, additionalProperties: true}, description: "By code, each as its PUT states it."}
        views: {type: object, additionalProperties: {type: object, additionalProperties: true}, description: "By code, each as its PUT states it."}
        agreement: {$ref: '#/components/schemas/AgreementSchedule'}
        flows: {type: object, additionalProperties: {type: object, additionalProperties: true}, description: "By code, each as its PUT states it."}
    SetupStep:
      type: object
      properties:
        kind: {type: string}
        code: {type: string}
        action: {type: string, enum: [create, change, none]}
        differences: {type: array, items: {type: object, properties: {setting: {type: string}, from: {type: string}, to: {type: string}}}}
        problem: {type: [string, 'null']}
    SetupPlan:
      type: object
      properties:
        steps: {type: array, items: {$ref: '#/components/schemas/SetupStep'}}
        tag: {type: string}
    Status:
      type: object
      properties:
        version: {type: string}
        postgres: {type: string}
        databaseBytes: {type: integer}
        diskFull: {type: boolean}
        memory: {type: object, properties: {budget: {type: integer}, taken: {type: integer}}}
        limitsMet: {type: array, items: {type: object, properties: {company: {type: string}, name: {type: string}, limit: {type: string, enum: [memory, connections, requests, time]}, times: {type: integer}, last: {type: string}}}}
        jobs: {type: object, properties: {due: {type: integer}, oldestSeconds: {type: integer}, failing: {type: integer}}}
        plugins: {type: array, items: {type: string}}
        pluginProblems: {type: array, items: {type: string}}
        companies:
          type: array
          items: {type: object, properties: {code: {type: string}, name: {type: string}, records: {type: integer}, backlog: {type: integer}, oldestWaitingSeconds: {type: integer}, held: {type: integer}, deliveriesWaiting: {type: integer}, targetsFailing: {type: integer}, documentsPending: {type: integer}, documentsUnrouted: {type: integer}, documentsHeld: {type: integer}, syncsUnreachable: {type: integer}, syncsStopped: {type: integer}, oldestSyncSeconds: {type: integer}}}
