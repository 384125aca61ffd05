paths:
  /api/v1/companies/{company}/tables:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
    get:
      tags: [Tables]
      summary: "List the tables"
      description: "Role: viewer."
      parameters:
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/Table'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
    post:
      tags: [Tables]
      summary: "Create tables from templates"
      description: "Role: admin."
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/TemplateChoice'}}}}
      responses:
        '201': {description: Created, content: {application/json: {schema: {$ref: '#/components/schemas/CreatedTables'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/tables/{table}:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: table, in: path, required: true, schema: {type: string}}
    get:
      tags: [Tables]
      summary: "Read a table"
      description: "Role: viewer."
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Table'}}}}
        default: {$ref: '#/components/responses/Problem'}
    put:
      tags: [Tables]
      summary: "Create or replace a table"
      description: "A change that existing records would break gets 409, naming them. Role: admin."
      parameters:
        - $ref: '#/components/parameters/ifMatch'
        - {name: discard, in: query, schema: {type: boolean}, description: "Confirms that stored values may be lost."}
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Table'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Table'}}}}
        '201': {description: Created, content: {application/json: {schema: {$ref: '#/components/schemas/Table'}}}}
        '202': {$ref: '#/components/responses/Deferred'}
        default: {$ref: '#/components/responses/Problem'}
    patch:
      tags: [Tables]
      summary: "Change a table by a JSON merge patch"
      description: "Role: admin."
      parameters:
        - $ref: '#/components/parameters/ifMatch'
        - {name: discard, in: query, schema: {type: boolean}, description: "Confirms that stored values may be lost."}
      requestBody: {required: true, content: {application/json: {schema: {type: object}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Table'}}}}
        '202': {$ref: '#/components/responses/Deferred'}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      tags: [Tables]
      summary: "Remove a table"
      description: "Role: admin."
      parameters:
        - $ref: '#/components/parameters/ifMatch'
        - {name: discard, in: query, schema: {type: boolean}, description: "Confirms that stored values may be lost."}
      responses:
        '204': {description: Done}
        '202': {$ref: '#/components/responses/Deferred'}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/templates:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
    get:
      tags: [Tables]
      summary: "List the templates"
      description: "Role: viewer."
      parameters:
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/Template'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/tables/{table}/records:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: table, in: path, required: true, schema: {type: string}}
    get:
      tags: [Records]
      summary: "List records, by key"
      description: "Role: viewer."
      parameters:
        - {name: key, in: query, schema: {type: array, items: {type: string}}, description: "Once per key field, to find one record."}
        - {name: status, in: query, schema: {type: string, enum: [active, withdrawn]}, description: "Active by default."}
        - {name: q, in: query, schema: {type: string}, description: "Words that its values must contain, in any order, case and accents."}
        - $ref: '#/components/parameters/filter'
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/Record'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/tables/{table}/records/batch:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: table, in: path, required: true, schema: {type: string}}
    post:
      tags: [Records]
      summary: "Create, change and delete records by key"
      description: "All or nothing, 10,000 at most. Writing a locked field, or deleting a subscribed or referenced record, gets 409. Role: editor."
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Batch'}}}}
      parameters:
        - $ref: '#/components/parameters/effective'
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Outcome'}}}}
        '202': {$ref: '#/components/responses/Deferred'}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/tables/{table}/records/{id}:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: table, in: path, required: true, schema: {type: string}}
      - {name: id, in: path, required: true, schema: {type: string}}
    get:
      tags: [Records]
      summary: "Read a record"
      description: "Role: viewer."
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Record'}}}}
        default: {$ref: '#/components/responses/Problem'}
    patch:
      tags: [Records]
      summary: "Change or rename a record"
      description: "Role: editor."
      parameters:
        - $ref: '#/components/parameters/effective'
        - $ref: '#/components/parameters/ifMatch'
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/RecordPatch'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Record'}}}}
        '202': {$ref: '#/components/responses/Deferred'}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      tags: [Records]
      summary: "Delete a record"
      description: "Role: editor."
      parameters:
        - $ref: '#/components/parameters/effective'
        - $ref: '#/components/parameters/ifMatch'
      responses:
        '204': {description: Done}
        '202': {$ref: '#/components/responses/Deferred'}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/tables/{table}/records/{id}/overrides/{field}:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: table, in: path, required: true, schema: {type: string}}
      - {name: id, in: path, required: true, schema: {type: string}}
      - {name: field, in: path, required: true, schema: {type: string}}
    delete:
      tags: [Records]
      summary: "Go back to the publisher's value"
      description: "Role: editor."
      responses:
        '204': {description: Done}
        '202': {$ref: '#/components/responses/Deferred'}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/tables/{table}/records/{id}/adoption:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: table, in: path, required: true, schema: {type: string}}
      - {name: id, in: path, required: true, schema: {type: string}}
    delete:
      tags: [Records]
      summary: "Undo an adoption"
      description: "Role: editor."
      responses:
        '204': {description: Done}
        '202': {$ref: '#/components/responses/Deferred'}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/tables/{table}/records/{id}/whereabouts:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: table, in: path, required: true, schema: {type: string}}
      - {name: id, in: path, required: true, schema: {type: string}}
    get:
      tags: [Records]
      summary: "Ask each subscriber whether it has this version"
      description: "Role: viewer."
      parameters:
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/Sighting'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/tables/{table}/records/{id}/history:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: table, in: path, required: true, schema: {type: string}}
      - {name: id, in: path, required: true, schema: {type: string}}
    get:
      tags: [History]
      summary: "Read a record's history, newest first"
      description: "Role: viewer."
      parameters:
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/Change'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/change-sets:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
    get:
      tags: [History]
      summary: "List change sets, newest first"
      description: "Role: viewer."
      parameters:
        - {name: from, in: query, schema: {type: string}, description: "The first day, in UTC."}
        - {name: to, in: query, schema: {type: string}, description: "The last day."}
        - {name: author, in: query, schema: {type: string}, description: "Only this author's."}
        - {name: table, in: query, schema: {type: string}, description: "Only this table."}
        - {name: field, in: query, schema: {type: string}, description: "Only this field of that table."}
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/ChangeSet'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/change-sets/{id}:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: id, in: path, required: true, schema: {type: string}}
    get:
      tags: [History]
      summary: "Read a change set"
      description: "Role: viewer."
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/ChangeSet'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/change-sets/{id}/changes:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: id, in: path, required: true, schema: {type: string}}
    get:
      tags: [History]
      summary: "List a change set's changes"
      description: "Role: viewer."
      parameters:
        - {name: table, in: query, schema: {type: string}, description: "Only this table."}
        - {name: field, in: query, schema: {type: string}, description: "Only this field of that table."}
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/Change'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/change-sets/{id}/revert:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: id, in: path, required: true, schema: {type: string}}
    post:
      tags: [History]
      summary: "Revert a change set"
      description: "Records that have changed since are left alone. Role: editor."
      parameters:
        - $ref: '#/components/parameters/effective'
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Reverted'}}}}
        '202': {$ref: '#/components/responses/Deferred'}
        default: {$ref: '#/components/responses/Problem'}
components:
  schemas:
    Table:
      type: object
      required: [key, fields]
      properties:
        code: {type: string, readOnly: true}
        name: {type: string}
        key: {type: array, items: {type: string}}
        fields: {type: array, items: {$ref: '#/components/schemas/Field'}}
        approval: {type: [string, array, 'null'], items: {type: string}, description: "\"all\", or the fields whose changes need a second person."}
        sections: {type: [array, 'null'], items: {type: object, properties: {name: {type: string}, fields: {type: array, items: {type: string}}}}, description: "How a record's page groups the fields."}
        duplicatesBy: {type: [array, 'null'], items: {type: string}, description: "The fields by which likely duplicates are told."}
        recordCount: {type: integer, readOnly: true, description: "The active records."}
    Field:
      type: object
      required: [code, type]
      properties:
        code: {type: string}
        label: {type: string}
        type: {type: string, enum: [text, integer, decimal, boolean, date, datetime, choice]}
        required: {type: boolean}
        maxLength: {type: [integer, 'null']}
        options: {type: array, items: {type: string}}
        references: {type: [string, 'null'], description: "The code of the table that it refers to."}
        via: {type: object, additionalProperties: {$ref: '#/components/schemas/Via'}, description: "Where that table's key has several fields: for each but one, where its value comes from."}
        rule: {$ref: '#/components/schemas/Rule'}
    Via:
      type: object
      properties:
        constant: {type: [string, 'null']}
        field: {type: [string, 'null']}
    Template:
      type: object
      required: [code, tableId, description, table]
      properties:
        code: {type: string}
        tableId: {type: integer, description: "Business Central's number for the table."}
        aliases: {type: object, additionalProperties: {type: string}, description: "By field code, the caption of the US edition, which an import accepts too."}
        description: {type: string}
        table: {$ref: '#/components/schemas/Table'}
    TemplateChoice:
      type: object
      required: [templates]
      properties:
        templates: {type: array, items: {type: string}}
    CreatedTables:
      type: object
      required: [tables]
      properties:
        tables: {type: array, items: {type: string}}
    Record:
      type: object
      required: [id, version, status, source, overrides, values]
      properties:
        id: {type: string}
        version: {type: integer}
        status: {type: string, enum: [active, withdrawn, deleted], description: "Only an event shows a deleted one."}
        source: {type: [string, 'null'], description: "The code of the subscription that supplies it."}
        overrides: {type: object, additionalProperties: {type: [string, number, boolean, 'null']}, description: "The publisher's value of each pinned field."}
        values: {type: object, additionalProperties: {type: [string, number, boolean, 'null']}}
    RecordPatch:
      type: object
      required: [values]
      properties:
        values: {type: object, additionalProperties: {type: [string, number, boolean, 'null']}}
    Batch:
      type: object
      properties:
        upsert: {type: array, items: {type: object, additionalProperties: {type: [string, number, boolean, 'null']}}}
        delete: {type: array, items: {type: object, additionalProperties: {type: [string, number, boolean, 'null']}}, description: "The key fields of each."}
    Outcome:
      type: object
      required: [changeSet, created, updated, unchanged, deleted]
      properties:
        changeSet: {type: [string, 'null'], description: "Null where nothing changed."}
        created: {type: integer}
        updated: {type: integer}
        unchanged: {type: integer}
        deleted: {type: integer}
    Reverted:
      type: object
      required: [changeSet, created, updated, unchanged, deleted, skipped, skippedRecords]
      properties:
        changeSet: {type: [string, 'null'], description: "Null where nothing changed."}
        created: {type: integer}
        updated: {type: integer}
        unchanged: {type: integer}
        deleted: {type: integer}
        skipped: {type: integer, description: "How many records have changed since."}
        skippedRecords: {type: array, items: {$ref: '#/components/schemas/SkippedRecord'}, description: "The first 1,000 of them."}
    SkippedRecord:
      type: object
      required: [table, id, key]
      properties:
        table: {type: string}
        id: {type: string}
        key: {type: array, items: {type: string}}
    ChangeSet:
      type: object
      required: [id, at, author, via, note, created, updated, withdrawn, deleted]
      properties:
        id: {type: string}
        at: {type: string, format: date-time}
        author: {type: string}
        via: {type: string, enum: [form, api, import, subscription, webhook, feed, sync, revert, merge, request]}
        note: {type: [string, 'null']}
        approver: {type: [string, 'null']}
        reason: {type: [string, 'null']}
        created: {type: integer}
        updated: {type: integer}
        withdrawn: {type: integer}
        deleted: {type: integer}
    Change:
      type: object
      required: [changeSet, at, author, via, table, id, version, event, values, replaced]
      properties:
        changeSet: {type: string}
        at: {type: string, format: date-time}
        author: {type: string}
        via: {type: string, enum: [form, api, import, subscription, webhook, feed, sync, revert, merge, request]}
        table: {type: string}
        id: {type: string}
        version: {type: integer}
        event: {type: string, enum: [created, updated, withdrawn, deleted]}
        values: {type: object, additionalProperties: {type: [string, number, boolean, 'null']}}
        replaced: {type: object, additionalProperties: {type: [string, number, boolean, 'null']}, description: "The old value of each field that changed."}
    Sighting:
      type: object
      required: [topic, topicName, party, name, status, detail]
      properties:
        topic: {type: string}
        topicName: {type: string}
        party: {type: string}
        name: {type: string}
        status: {type: string, description: "\"current\", or a code for why not."}
        detail: {type: string}
        erp: {type: [string, 'null'], description: "Where the subscriber writes the record into an outside system: current, waiting, different, held or not-due."}
