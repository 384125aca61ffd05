paths:
  /api/v1/companies/{company}/agreement:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
    get:
      tags: [Agreement]
      summary: "List how each published table stands at each subscriber"
      description: "As of the last check. A table that a subscriber does not take is left out. Role: viewer."
      parameters:
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/AgreementCell'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/agreement/check:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
    post:
      tags: [Agreement]
      summary: "Check every subscriber now"
      description: "It answers, as the list does, once all have been asked. Role: editor."
      parameters:
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/AgreementCell'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/agreement/schedule:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
    get:
      tags: [Agreement]
      summary: "Read how often subscribers are checked"
      description: "Role: viewer."
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/AgreementSchedule'}}}}
        default: {$ref: '#/components/responses/Problem'}
    put:
      tags: [Agreement]
      summary: "Set how often subscribers are checked"
      description: "Role: admin."
      parameters:
        - $ref: '#/components/parameters/ifMatch'
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/AgreementSchedule'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/AgreementSchedule'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/agreement/{party}/{topic}/{table}/records:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: party, in: path, required: true, schema: {type: string}}
      - {name: topic, in: path, required: true, schema: {type: string}}
      - {name: table, in: path, required: true, schema: {type: string}}
    get:
      tags: [Agreement]
      summary: "List the records of a cell that are not simply equal"
      description: "Up to 1,000 of each kind. Role: viewer."
      parameters:
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/AgreementRecord'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/agreement/{party}/{topic}/{table}/resync:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: party, in: path, required: true, schema: {type: string}}
      - {name: topic, in: path, required: true, schema: {type: string}}
      - {name: table, in: path, required: true, schema: {type: string}}
    post:
      tags: [Agreement]
      summary: "Send a subscriber the whole topic again"
      description: "Role: editor."
      responses:
        '202': {description: Accepted}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/agreement/{party}/{topic}/{table}/remind:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: party, in: path, required: true, schema: {type: string}}
      - {name: topic, in: path, required: true, schema: {type: string}}
      - {name: table, in: path, required: true, schema: {type: string}}
    post:
      tags: [Agreement]
      summary: "Remind a subscriber's stewards of a table"
      description: "It shows on their dashboard, and is mailed once a day at most. Role: editor."
      responses:
        '204': {description: Done}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/reminders:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
    get:
      tags: [Agreement]
      summary: "List what publishers have reminded this company of"
      description: "Role: viewer."
      parameters:
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/Reminder'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/reminders/{subscription}:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: subscription, in: path, required: true, schema: {type: string}}
    delete:
      tags: [Agreement]
      summary: "Dismiss a subscription's reminders"
      description: "Role: editor."
      responses:
        '204': {description: Done}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/closings:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
    get:
      tags: [Closings]
      summary: "List closings, without their cells"
      description: "Role: viewer."
      parameters:
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/Closing'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/closings/{code}:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
    get:
      tags: [Closings]
      summary: "Read a closing"
      description: "Role: viewer."
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Closing'}}}}
        default: {$ref: '#/components/responses/Problem'}
    put:
      tags: [Closings]
      summary: "Check every subscriber, and freeze the result"
      description: "One that exists is not checked again; it can be renamed until it is signed off. Role: editor."
      parameters:
        - $ref: '#/components/parameters/ifMatch'
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/NewClosing'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Closing'}}}}
        '201': {description: Created, content: {application/json: {schema: {$ref: '#/components/schemas/Closing'}}}}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      tags: [Closings]
      summary: "Delete a closing"
      description: "Only the latest, and only until it is signed off. Role: editor."
      parameters:
        - $ref: '#/components/parameters/ifMatch'
      responses:
        '204': {description: Done}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/closings/{code}/workbook:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
    get:
      tags: [Closings]
      summary: "Download a closing's workbook"
      description: "Role: viewer."
      responses:
        '200': {description: Done, content: {application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/closings/{code}/{party}/{topic}/{table}/records:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
      - {name: party, in: path, required: true, schema: {type: string}}
      - {name: topic, in: path, required: true, schema: {type: string}}
      - {name: table, in: path, required: true, schema: {type: string}}
    get:
      tags: [Closings]
      summary: "List the records of a closing's cell that were not simply equal"
      description: "Role: viewer."
      parameters:
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/AgreementRecord'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/closings/{code}/explanations:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
    post:
      tags: [Closings]
      summary: "Explain an exception"
      description: "It replaces an earlier explanation. Role: editor."
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Explanation'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Closing'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/closings/{code}/sign-off:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
    post:
      tags: [Closings]
      summary: "Sign a closing off"
      description: "Whoever made it gets 403. Afterwards every change gets 409. Role: editor."
      parameters:
        - $ref: '#/components/parameters/ifMatch'
      requestBody: {required: false, content: {application/json: {schema: {$ref: '#/components/schemas/SignOff'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Closing'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/closing-erasures:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
    post:
      tags: [Closings]
      summary: "Erase from closings a record that only they still have"
      description: "It can't be undone. Role: admin."
      requestBody: {required: true, content: {application/json: {schema: {type: object, required: [table, key], properties: {table: {type: string}, key: {type: array, items: {type: string}}}}}}}
      responses:
        '204': {description: Done}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/history/export:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
    get:
      tags: [History]
      summary: "Download history, with a row for each changed field"
      description: "Newest first. Role: viewer."
      parameters:
        - {name: format, in: query, schema: {type: string, enum: [csv, xlsx]}, description: "By default csv."}
        - {name: from, in: query, schema: {type: string}, description: "The first day, in UTC."}
        - {name: to, in: query, schema: {type: string}, description: "The last day."}
        - {name: author, in: query, schema: {type: string}, description: "Only this author's."}
        - {name: table, in: query, schema: {type: string}, description: "Only this table."}
        - {name: field, in: query, schema: {type: string}, description: "Only this field of that table."}
      responses:
        '200': {description: Done, content: {text/csv: {}, application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/member-invitations:
    post:
      tags: [People]
      summary: "Invite one person to several companies"
      description: "One link makes them a member of all. A company's token can name only its own."
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/GroupInvitation'}}}}
      responses:
        '201': {description: Created, content: {application/json: {schema: {type: object, properties: {link: {type: string}, companies: {type: array, items: {type: string}}, mail: {type: string, enum: [sent, failed, none]}}}}}}
        default: {$ref: '#/components/responses/Problem'}
components:
  schemas:
    AgreementCell:
      type: object
      required: [party, topic, table, checkedAt, state, equal, missing, extra, different, held, overridden, local, erp]
      properties:
        party: {type: string}
        topic: {type: string}
        table: {type: string}
        checkedAt: {type: [string, 'null'], format: date-time}
        state: {type: string, enum: [agrees, differs, unknown]}
        reason: {type: [string, 'null'], description: "Why it does not agree."}
        equal: {type: integer}
        missing: {type: integer}
        extra: {type: integer}
        different: {type: integer}
        held: {type: integer}
        overridden: {type: integer}
        inFlight: {type: integer, description: "Those of the missing, extra and different of which a change was on its way."}
        local: {type: integer, description: "The subscriber's own records in the table."}
        erp: {type: [object, 'null'], properties: {checkedAt: {type: [string, 'null'], format: date-time}, missing: {type: integer}, extra: {type: integer}, different: {type: integer}, held: {type: integer}, stalled: {type: boolean}}, description: "Where a sync writes the table. checkedAt is null if it was never compared, and stalled tells that it is paused or has stopped with changes waiting."}
        onward: {type: [object, 'null'], properties: {checkedAt: {type: [string, 'null'], format: date-time}, agrees: {type: integer}, differs: {type: integer}, unknown: {type: integer}}, description: "The subscriber's own subscribers, as of its last check."}
        differsSince: {type: [string, 'null'], format: date-time}
        explanation: {type: string, description: "In a closing."}
    AgreementRecord:
      type: object
      required: [id, key, standing, next]
      properties:
        id: {type: string}
        key: {type: array, items: {type: string}, description: "Empty for a record that is erased, or no longer kept."}
        standing: {type: string, enum: [missing, extra, different, held, overridden]}
        detail: {type: string}
        inFlight: {type: boolean}
        next: {type: string, enum: [resync, remind, wait]}
        explanation: {type: string, description: "In a closing."}
    AgreementSchedule:
      type: object
      properties:
        every: {type: [string, 'null'], description: "From PT1M to P31D, or null for only on demand."}
    Reminder:
      type: object
      required: [subscription, table, at]
      properties:
        subscription: {type: string}
        table: {type: string, description: "The publisher's name for it."}
        at: {type: string, format: date-time}
        detail: {type: string}
    NewClosing:
      type: object
      required: [name]
      properties:
        name: {type: string}
        from: {type: [string, 'null'], description: "The period's first day in UTC, or a time with its offset. By default it begins where the closing before has ended."}
        to: {type: [string, 'null'], description: "The period's last day in UTC, or its end as a time. By default now. Agreement is checked as of now either way."}
    Closing:
      type: object
      required: [code, name, state, frozenAt]
      properties:
        code: {type: string}
        name: {type: string}
        state: {type: string, enum: [open, signed-off]}
        frozenAt: {type: string, format: date-time}
        author: {type: string}
        since: {type: [string, 'null'], format: date-time, description: "When its period begins."}
        until: {type: string, format: date-time}
        outside: {type: array, items: {type: string}, description: "The names of the linked parties that subscribed to nothing."}
        signedAt: {type: [string, 'null'], format: date-time}
        signer: {type: [string, 'null']}
        comment: {type: [string, 'null']}
        agrees: {type: integer}
        differs: {type: integer}
        unknown: {type: integer}
        items: {type: array, items: {$ref: '#/components/schemas/AgreementCell'}}
    Explanation:
      type: object
      required: [party, topic, table]
      properties:
        party: {type: string}
        topic: {type: string}
        table: {type: string}
        record: {type: [string, 'null'], description: "A record's id. Without it, the cell as a whole is explained."}
        text: {type: [string, 'null'], description: "Without it, the explanation is taken back."}
    SignOff:
      type: object
      properties:
        comment: {type: [string, 'null']}
    GroupInvitation:
      type: object
      required: [invitee, role]
      properties:
        invitee: {type: string}
        role: {type: string, enum: [viewer, editor, admin]}
        companies: {type: [array, 'null'], items: {type: string}, description: "By default all that the caller administers; the operator must name them."}
