paths:
  /api/v1/companies/{company}/tables/{table}/quality:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: table, in: path, required: true, schema: {type: string}}
    get:
      tags: [Quality]
      summary: "List what breaks a rule"
      description: "A page ends with a whole record, so it can be longer than the limit. Role: viewer."
      parameters:
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/Offence'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/tables/{table}/quality/export:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: table, in: path, required: true, schema: {type: string}}
    get:
      tags: [Quality]
      summary: "Download the records that break a rule"
      description: "Role: viewer."
      responses:
        '200': {description: Done, content: {text/csv: {}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/tables/{table}/duplicates:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: table, in: path, required: true, schema: {type: string}}
    get:
      tags: [Quality]
      summary: "List likely duplicates"
      description: "Case, accents and punctuation do not count. Role: viewer."
      parameters:
        - {name: 'on', in: query, schema: {type: array, items: {type: string}}, description: "Once per field to compare. By default the table's duplicatesBy, or its first text outside the key."}
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/Duplicates'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/tables/{table}/not-duplicates:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: table, in: path, required: true, schema: {type: string}}
    post:
      tags: [Quality]
      summary: "Remember that some records are not duplicates"
      description: "Role: editor."
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/NotDuplicates'}}}}
      responses:
        '204': {description: Done}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/tables/{table}/records/{id}/merge:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: table, in: path, required: true, schema: {type: string}}
      - {name: id, in: path, required: true, schema: {type: string}}
    post:
      tags: [Quality]
      summary: "Merge a record into another"
      description: "References follow, and the record is deleted, in one change set. Role: editor."
      parameters:
        - $ref: '#/components/parameters/effective'
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Merge'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Outcome'}}}}
        '202': {$ref: '#/components/responses/Deferred'}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/proposals:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
    get:
      tags: [Proposals]
      summary: "List proposals, newest first"
      description: "Role: viewer."
      parameters:
        - {name: state, in: query, schema: {type: string, enum: [pending, scheduled, applied, rejected, cancelled, outdated]}, description: "Only these."}
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/Proposal'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/proposals/decisions:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
    post:
      tags: [Proposals]
      summary: "Approve or reject several proposals"
      description: "Each by itself, 1,000 at most. Role: editor."
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/ProposalDecision'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/ProposalsDecided'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/proposals/{id}:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: id, in: path, required: true, schema: {type: string}}
    get:
      tags: [Proposals]
      summary: "Read a proposal"
      description: "Role: viewer."
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Proposal'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/proposals/{id}/changes:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: id, in: path, required: true, schema: {type: string}}
    get:
      tags: [Proposals]
      summary: "List a proposal's changes"
      description: "Once it is applied, its change set has them. Role: viewer."
      parameters:
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/ProposedChange'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/proposals/{id}/approve:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: id, in: path, required: true, schema: {type: string}}
    post:
      tags: [Proposals]
      summary: "Approve a proposal"
      description: "Its author gets 403, and one that is outdated 409. One about set-up needs an admin. Role: editor."
      requestBody: {required: false, content: {application/json: {schema: {$ref: '#/components/schemas/ProposalComment'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Proposal'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/proposals/{id}/reject:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: id, in: path, required: true, schema: {type: string}}
    post:
      tags: [Proposals]
      summary: "Reject a proposal"
      description: "It needs a comment. Role: editor."
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/ProposalComment'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Proposal'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/proposals/{id}/cancel:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: id, in: path, required: true, schema: {type: string}}
    post:
      tags: [Proposals]
      summary: "Cancel a proposal"
      description: "For its author, or someone who could decide on it. Role: editor."
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Proposal'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/requests:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
    get:
      tags: [Requests]
      summary: "List the requests that this company has sent, newest first"
      description: "Role: viewer."
      parameters:
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/Request'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
    post:
      tags: [Requests]
      summary: "Ask a record's owner for a change, or for a new record"
      description: "Role: editor."
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/NewRequest'}}}}
      responses:
        '202': {description: Accepted, content: {application/json: {schema: {type: object, required: [id], properties: {id: {type: string}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/requests/{id}:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: id, in: path, required: true, schema: {type: string}}
    get:
      tags: [Requests]
      summary: "Read a request"
      description: "Role: viewer."
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Request'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/requests/{id}/cancel:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: id, in: path, required: true, schema: {type: string}}
    post:
      tags: [Requests]
      summary: "Take a request back"
      description: "It is cancelled once the owner has heard, unless that has decided by then. Role: editor."
      responses:
        '202': {description: Accepted}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/members/{id}/tables:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: id, in: path, required: true, schema: {type: string}}
    get:
      tags: [Proposals]
      summary: "Read the tables that a member is narrowed to"
      description: "Role: admin."
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/MemberTables'}}}}
        default: {$ref: '#/components/responses/Problem'}
    put:
      tags: [Proposals]
      summary: "Narrow a member to some tables"
      description: "It holds for their tokens too. Nobody chooses their own. Role: admin."
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/MemberTables'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/MemberTables'}}}}
        default: {$ref: '#/components/responses/Problem'}
components:
  schemas:
    Rule:
      type: object
      properties:
        format: {type: string, enum: [iban, bic, vat, gtin, email]}
        pattern: {type: string, description: "A regular expression, in RE2 syntax, for the whole value."}
        is: {type: string, description: "A filter expression that the value must meet."}
        unique: {type: boolean}
        severity: {type: string, enum: [refuse, warn], default: refuse}
    Offence:
      type: object
      required: [id, key, field, detail]
      properties:
        id: {type: string}
        key: {type: array, items: {type: string}}
        field: {type: string}
        detail: {type: string}
    Duplicates:
      type: object
      required: [records]
      properties:
        records: {type: array, items: {type: object, properties: {id: {type: string}, key: {type: array, items: {type: string}}}}, description: "Of a larger group, 20."}
    NotDuplicates:
      type: object
      required: [ids]
      properties:
        ids: {type: array, items: {type: string}}
    Merge:
      type: object
      required: [into]
      properties:
        into: {type: string, description: "The id of the record that stays."}
        values: {type: object, additionalProperties: {type: [string, number, boolean, 'null']}, description: "What that is to get."}
    Deferred:
      type: object
      properties:
        proposal: {type: string}
        request: {type: string}
    Proposal:
      type: object
      required: [id, state, createdAt, summary, author, party, reason, approver, comment]
      properties:
        id: {type: string}
        state: {type: string, enum: [pending, scheduled, applied, rejected, cancelled, outdated]}
        createdAt: {type: string, format: date-time}
        summary: {type: string}
        author: {type: string}
        party: {type: [string, 'null'], description: "The party whose request it is."}
        reason: {type: [string, 'null']}
        effective: {type: [string, 'null'], format: date-time}
        approver: {type: [string, 'null'], description: "Who approved or rejected it."}
        approverOrigin: {type: [string, 'null'], description: "Who invited that person or made that token, and when."}
        comment: {type: [string, 'null']}
        problem: {type: [string, 'null'], description: "Why it is outdated or cancelled."}
        changeSet: {type: [string, 'null']}
        setup: {type: array, items: {type: object, properties: {setting: {type: string}, from: {type: string}, to: {type: string}}}, description: "What it would change of some set-up."}
    ProposedChange:
      type: object
      required: [table, key, event, values, replaced]
      properties:
        table: {type: string}
        key: {type: array, items: {type: string}}
        event: {type: string, enum: [created, updated, withdrawn, deleted]}
        values: {type: object, additionalProperties: {type: [string, number, boolean, 'null']}}
        replaced: {type: object, additionalProperties: {type: [string, number, boolean, 'null']}, description: "The values that it expects to replace."}
    ProposalComment:
      type: object
      properties:
        comment: {type: [string, 'null']}
    ProposalDecision:
      type: object
      required: [decision, ids]
      properties:
        decision: {type: string, enum: [approve, reject]}
        ids: {type: array, items: {type: string}}
        comment: {type: [string, 'null']}
    ProposalsDecided:
      type: object
      required: [decided, left]
      properties:
        decided: {type: integer}
        left: {type: array, items: {type: object, properties: {id: {type: string}, detail: {type: string}}}, description: "Those that could not be decided."}
    NewRequest:
      type: object
      required: [table, values, reason]
      properties:
        table: {type: string}
        record: {type: [string, 'null'], description: "Its id here. Without it, a new record is asked for."}
        subscription: {type: [string, 'null'], description: "Needed for a new record where several fill the table."}
        values: {type: object, additionalProperties: {type: [string, number, boolean, 'null']}}
        reason: {type: string}
    Request:
      type: object
      required: [id, state, comment]
      properties:
        id: {type: string}
        state: {type: string, enum: [sending, pending, applied, rejected, cancelled]}
        createdAt: {type: string, format: date-time}
        title: {type: string}
        owner: {type: string}
        author: {type: string}
        reason: {type: string}
        comment: {type: [string, 'null'], description: "The owner's, or why it has not arrived."}
        differences: {type: array, items: {type: object, properties: {field: {type: string}, from: {type: [string, 'null']}, to: {type: [string, 'null']}}}}
    MemberTables:
      type: object
      properties:
        edit: {type: [array, 'null'], items: {type: string}, description: "Null for all."}
        approve: {type: [array, 'null'], items: {type: string}, description: "Null for all."}
    Ending:
      type: object
      required: [party, name, overrides, freeFields]
      properties:
        party: {type: string}
        name: {type: string}
        overrides: {type: [integer, 'null'], description: "Null where the party can't be asked."}
        freeFields: {type: [integer, 'null']}
