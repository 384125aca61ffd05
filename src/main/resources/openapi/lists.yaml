paths:
  /api/v1/companies/{company}/tables/{table}/records/change:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: table, in: path, required: true, schema: {type: string}}
    post:
      tags: [Records]
      summary: "Change or delete many records, as one change set"
      description: "It takes the active records that meet all of filter, q and ids; with none of them, every one. Role: editor."
      parameters:
        - {name: dryRun, in: query, schema: {type: boolean}, description: "Changes nothing. Its ETag, sent as If-Match, has the change made only if the records are still the same."}
        - $ref: '#/components/parameters/effective'
        - $ref: '#/components/parameters/ifMatch'
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/BulkChange'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/BulkOutcome'}}}}
        '202': {$ref: '#/components/responses/Deferred'}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/search:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
    get:
      tags: [Records]
      summary: "Find records in any table"
      description: "Up to five of each table. Role: viewer."
      parameters:
        - {name: q, in: query, schema: {type: string}, description: "Words that its values must contain."}
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/SearchHits'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/views:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
    get:
      tags: [Views]
      summary: "List the company's views"
      description: "Role: viewer."
      parameters:
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/View'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/views/{code}:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
    get:
      tags: [Views]
      summary: "Read a view"
      description: "Role: viewer."
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/View'}}}}
        default: {$ref: '#/components/responses/Problem'}
    put:
      tags: [Views]
      summary: "Create or replace a view"
      description: "Role: editor."
      parameters:
        - $ref: '#/components/parameters/ifMatch'
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/View'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/View'}}}}
        '201': {description: Created, content: {application/json: {schema: {$ref: '#/components/schemas/View'}}}}
        default: {$ref: '#/components/responses/Problem'}
    patch:
      tags: [Views]
      summary: "Change a view"
      description: "A JSON merge patch. Role: editor."
      parameters:
        - $ref: '#/components/parameters/ifMatch'
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/View'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/View'}}}}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      tags: [Views]
      summary: "Remove a view"
      description: "Role: editor."
      parameters:
        - $ref: '#/components/parameters/ifMatch'
      responses:
        '204': {description: Done}
        default: {$ref: '#/components/responses/Problem'}
components:
  schemas:
    BulkChange:
      type: object
      properties:
        filter: {type: object, additionalProperties: {type: string}}
        q: {type: string}
        ids: {type: array, items: {type: string}}
        changes: {type: array, items: {type: object, properties: {field: {type: string}, set: {type: [string, number, boolean, 'null']}, replace: {type: string}, with: {type: string}, percent: {type: [string, number]}, roundTo: {type: [string, number]}}}, description: "Each has set; or replace and with; or percent and perhaps roundTo. They are made in order."}
        delete: {type: boolean, description: "In the place of changes."}
    BulkOutcome:
      type: object
      required: [changeSet, created, updated, unchanged, deleted]
      properties:
        changeSet: {type: [string, 'null']}
        created: {type: integer}
        updated: {type: integer}
        unchanged: {type: integer}
        deleted: {type: integer}
        examples: {type: array, items: {type: object, properties: {key: {type: array, items: {type: string}}, before: {type: object, additionalProperties: {type: [string, number, boolean, 'null']}}, after: {type: object, additionalProperties: {type: [string, number, boolean, 'null']}}}}, description: "Of a dry run, as are the members below."}
        recipients: {type: array, items: {type: string}}
        needsApproval: {type: boolean}
        overrides: {type: integer, description: "The subscribed records that would get an override."}
    SearchHits:
      type: object
      required: [table, records, more]
      properties:
        table: {type: string}
        records: {type: array, items: {$ref: '#/components/schemas/Record'}}
        more: {type: boolean}
    View:
      type: object
      properties:
        code: {type: string}
        name: {type: string}
        table: {type: string}
        columns: {type: array, items: {type: string}, description: "Those that follow the key."}
        filter: {type: object, additionalProperties: {type: string}}
        q: {type: string}
        sort: {type: string}
        descending: {type: boolean}
