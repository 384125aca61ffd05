paths:
  /api/v1/companies/{company}/parties:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
    get:
      tags: [Parties]
      summary: "List the parties"
      description: "Role: viewer."
      parameters:
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/Party'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/parties/{party}:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: party, in: path, required: true, schema: {type: string}}
    get:
      tags: [Parties]
      summary: "Read a party"
      description: "Role: viewer."
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Party'}}}}
        default: {$ref: '#/components/responses/Problem'}
    put:
      tags: [Parties]
      summary: "Create or replace a party"
      description: "A new party needs an invitation, or a company of this environment that the caller also administers. Role: admin."
      parameters:
        - $ref: '#/components/parameters/ifMatch'
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Party'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Party'}}}}
        '201': {description: Created, content: {application/json: {schema: {$ref: '#/components/schemas/Party'}}}}
        default: {$ref: '#/components/responses/Problem'}
    patch:
      tags: [Parties]
      summary: "Change a party by a JSON merge patch"
      description: "Role: admin."
      parameters:
        - $ref: '#/components/parameters/ifMatch'
      requestBody: {required: true, content: {application/json: {schema: {type: object}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Party'}}}}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      tags: [Parties]
      summary: "Remove a party"
      description: "Ends the link too. It gets 409 while a subscription uses the party. Role: admin."
      parameters:
        - $ref: '#/components/parameters/ifMatch'
      responses:
        '204': {description: Done}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/parties/{party}/unlink:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: party, in: path, required: true, schema: {type: string}}
    post:
      tags: [Parties]
      summary: "End the link at once, and keep the party"
      description: "Role: admin."
      responses:
        '204': {description: Done}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/parties/{party}/topics:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: party, in: path, required: true, schema: {type: string}}
    get:
      tags: [Parties]
      summary: "List the topics that it offers"
      description: "Role: viewer."
      parameters:
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/Named'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/parties/{party}/topics/{topic}/tables:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: party, in: path, required: true, schema: {type: string}}
      - {name: topic, in: path, required: true, schema: {type: string}}
    get:
      tags: [Parties]
      summary: "List a topic's tables"
      description: "Role: viewer."
      parameters:
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/Table'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/parties/{party}/parties:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: party, in: path, required: true, schema: {type: string}}
    get:
      tags: [Parties]
      summary: "List the parties that it shows"
      description: "Role: viewer."
      parameters:
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/Named'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/invitations:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
    get:
      tags: [Parties]
      summary: "List the open invitations"
      description: "Role: admin."
      parameters:
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/OpenInvitation'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
    post:
      tags: [Parties]
      summary: "Invite a company"
      description: "Role: admin."
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/NewInvitation'}}}}
      responses:
        '201': {description: Created, content: {application/json: {schema: {$ref: '#/components/schemas/IssuedInvitation'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/invitations/{id}:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: id, in: path, required: true, schema: {type: string}}
    delete:
      tags: [Parties]
      summary: "Withdraw an invitation"
      description: "Role: admin."
      responses:
        '204': {description: Done}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/topics:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
    get:
      tags: [Topics]
      summary: "List the topics"
      description: "Role: viewer."
      parameters:
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/Topic'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/topics/{topic}:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: topic, in: path, required: true, schema: {type: string}}
    get:
      tags: [Topics]
      summary: "Read a topic"
      description: "Role: viewer."
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Topic'}}}}
        default: {$ref: '#/components/responses/Problem'}
    put:
      tags: [Topics]
      summary: "Create or replace a topic"
      description: "Role: admin."
      parameters:
        - $ref: '#/components/parameters/ifMatch'
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Topic'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Topic'}}}}
        '201': {description: Created, content: {application/json: {schema: {$ref: '#/components/schemas/Topic'}}}}
        '202': {$ref: '#/components/responses/Deferred'}
        default: {$ref: '#/components/responses/Problem'}
    patch:
      tags: [Topics]
      summary: "Change a topic by a JSON merge patch"
      description: "Role: admin."
      parameters:
        - $ref: '#/components/parameters/ifMatch'
      requestBody: {required: true, content: {application/json: {schema: {type: object}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Topic'}}}}
        '202': {$ref: '#/components/responses/Deferred'}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      tags: [Topics]
      summary: "Remove a topic"
      description: "Role: admin."
      parameters:
        - $ref: '#/components/parameters/ifMatch'
      responses:
        '204': {description: Done}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/topics/{topic}/messages:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: topic, in: path, required: true, schema: {type: string}}
    get:
      tags: [Topics]
      summary: "List the messages, oldest first"
      description: "Role: viewer."
      parameters:
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/TopicMessage'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/topics/{topic}/messages/{number}:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: topic, in: path, required: true, schema: {type: string}}
      - {name: number, in: path, required: true, schema: {type: string}}
    get:
      tags: [Topics]
      summary: "Read a message"
      description: "Role: viewer."
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Message'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/topics/{topic}/register:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: topic, in: path, required: true, schema: {type: string}}
    get:
      tags: [Topics]
      summary: "Read the register"
      description: "Role: viewer."
      parameters:
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/RegisterLine'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/topics/{topic}/preview:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: topic, in: path, required: true, schema: {type: string}}
    post:
      tags: [Topics]
      summary: "See who would gain and lose records by a PUT"
      description: "Role: admin."
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Topic'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/TopicPreview'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/topics/{topic}/confirm:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: topic, in: path, required: true, schema: {type: string}}
    post:
      tags: [Topics]
      summary: "Let a mass change through the brake"
      description: "Role: admin."
      parameters:
        - {name: changeSet, in: query, schema: {type: string}, description: "Confirms only if this is the one."}
      responses:
        '202': {description: Accepted; a worker does the rest}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/topics/{topic}/subscribers:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: topic, in: path, required: true, schema: {type: string}}
    post:
      tags: [Topics]
      summary: "Link and subscribe other companies that the caller administers"
      description: "Role: admin."
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/RolloutRequest'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Rollout'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/subscriptions:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
    get:
      tags: [Subscriptions]
      summary: "List the subscriptions"
      description: "Role: viewer."
      parameters:
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/Subscription'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/subscriptions/{code}:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
    get:
      tags: [Subscriptions]
      summary: "Read a subscription"
      description: "Role: viewer."
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Subscription'}}}}
        default: {$ref: '#/components/responses/Problem'}
    put:
      tags: [Subscriptions]
      summary: "Create or replace a subscription"
      description: "A topic that is not offered gets 422. Role: admin."
      parameters:
        - $ref: '#/components/parameters/ifMatch'
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Subscription'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Subscription'}}}}
        '201': {description: Created, content: {application/json: {schema: {$ref: '#/components/schemas/Subscription'}}}}
        '202': {$ref: '#/components/responses/Deferred'}
        default: {$ref: '#/components/responses/Problem'}
    patch:
      tags: [Subscriptions]
      summary: "Change a subscription by a JSON merge patch"
      description: "Role: admin."
      parameters:
        - $ref: '#/components/parameters/ifMatch'
      requestBody: {required: true, content: {application/json: {schema: {type: object}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Subscription'}}}}
        '202': {$ref: '#/components/responses/Deferred'}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      tags: [Subscriptions]
      summary: "Remove a subscription"
      description: "Role: admin."
      parameters:
        - $ref: '#/components/parameters/ifMatch'
        - {name: records, in: query, schema: {type: string, enum: [keep, retire, delete]}, description: "What becomes of its records; keep by default."}
      responses:
        '204': {description: Done}
        '202': {$ref: '#/components/responses/Deferred'}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/subscriptions/{code}/messages:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
    get:
      tags: [Subscriptions]
      summary: "List the messages, oldest first"
      description: "Role: viewer."
      parameters:
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/SubscriptionMessage'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/subscriptions/{code}/messages/{id}:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
      - {name: id, in: path, required: true, schema: {type: string}}
    get:
      tags: [Subscriptions]
      summary: "Read a message"
      description: "Role: viewer."
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Message'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/subscriptions/{code}/held:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
    get:
      tags: [Subscriptions]
      summary: "List the held records"
      description: "Role: viewer."
      parameters:
        - $ref: '#/components/parameters/heldReason'
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/HeldRecord'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/subscriptions/{code}/held/decisions:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
    post:
      tags: [Subscriptions]
      summary: "Adopt, create or ignore matches"
      description: "Role: editor."
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Decision'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Decided'}}}}
        '202': {$ref: '#/components/responses/Deferred'}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/subscriptions/{code}/held/retry:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
    post:
      tags: [Subscriptions]
      summary: "Try the held records again"
      description: "Role: editor."
      responses:
        '202': {description: Accepted; a worker does the rest}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/subscriptions/{code}/keys:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
    get:
      tags: [Subscriptions]
      summary: "Download the publisher's keys against this company's"
      description: "Role: viewer."
      responses:
        '200': {description: Done, content: {text/csv: {schema: {type: string}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/subscriptions/{code}/pull:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
    post:
      tags: [Subscriptions]
      summary: "Fetch now"
      description: "Role: editor."
      responses:
        '202': {description: Accepted; a worker does the rest}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/subscriptions/{code}/resync:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
    post:
      tags: [Subscriptions]
      summary: "Ask for a full load"
      description: "Role: editor."
      responses:
        '202': {description: Accepted; a worker does the rest}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/subscriptions/{code}/compare:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
    post:
      tags: [Subscriptions]
      summary: "Compare with the publisher"
      description: "Role: editor."
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Comparison'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/subscriptions/{code}/preview:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
    post:
      tags: [Subscriptions]
      summary: "See what a PUT would do"
      description: "It changes nothing, and works before the subscription exists. Role: admin."
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Subscription'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Preview'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/subscriptions/{code}/notes:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
    delete:
      tags: [Subscriptions]
      summary: "Clear the notes of what the publisher has changed"
      description: "Role: editor."
      responses:
        '204': {description: Done}
        default: {$ref: '#/components/responses/Problem'}
components:
  schemas:
    Named:
      type: object
      required: [code, name]
      properties:
        code: {type: string}
        name: {type: string}
    Party:
      type: object
      properties:
        code: {type: string, readOnly: true}
        company: {type: string}
        invitation: {type: string}
        groups: {type: array, items: {type: string}}
        visible: {type: boolean, description: "Whether other parties are shown it."}
        name: {type: string, readOnly: true}
        transfer: {type: string, readOnly: true}
        linked: {type: boolean, readOnly: true}
        address: {type: [string, 'null'], readOnly: true, description: "Null in this environment, and for a party that can't be called."}
        lastContact: {type: [string, 'null'], format: date-time, readOnly: true}
        failing: {type: boolean, readOnly: true, description: "Whether the last call to it failed."}
        lastError: {type: [string, 'null'], readOnly: true}
    NewInvitation:
      type: object
      properties:
        party: {type: string, description: "The code that the accepting company gets here."}
        reusable: {type: boolean}
        groups: {type: array, items: {type: string}}
        transfer: {type: string, default: http, description: "Within one environment, loopback takes the place of http."}
    IssuedInvitation:
      type: object
      required: [id, invitation, expiresAt]
      properties:
        id: {type: string}
        invitation: {type: string}
        expiresAt: {type: string, format: date-time}
    OpenInvitation:
      type: object
      required: [id, party, groups, expiresAt]
      properties:
        id: {type: string}
        party: {type: [string, 'null']}
        groups: {type: array, items: {type: string}}
        expiresAt: {type: string, format: date-time}
    Topic:
      type: object
      required: [tables]
      properties:
        code: {type: string, readOnly: true}
        name: {type: string}
        serialization: {type: string}
        paused: {type: boolean}
        brake: {type: [integer, 'null'], description: "The percentage of a table that one change set may change or remove before the topic stops."}
        subscribers: {type: [string, array], oneOf: [{type: string, enum: [any]}, {type: array, items: {type: string}}], description: "Party codes, and groups as @name."}
        tables: {type: array, items: {$ref: '#/components/schemas/TopicTable'}}
        state: {type: string, enum: [publishing, paused, stopped], readOnly: true}
        stoppedAt: {type: [string, 'null'], readOnly: true, description: "The change set that must be confirmed or reverted."}
        warnings: {type: array, items: {type: string}, readOnly: true}
    TopicTable:
      type: object
      required: [table]
      properties:
        table: {type: string}
        fields: {type: array, items: {type: string}, description: "All by default. The key is always published."}
        filter: {type: object, additionalProperties: {type: string}}
        localEdits: {type: object, additionalProperties: {type: string, enum: [locked, override, free]}, description: "By field, the most that a subscriber may allow itself."}
        maintainers: {type: object, additionalProperties: {type: string}, description: "By field, the party whose requests for it need no approval."}
        except: {type: array, items: {type: string}, description: "In the place of fields: all but these are published, later ones too."}
        partyFilters: {type: object, additionalProperties: {type: object, additionalProperties: {type: string}}, description: "By party or @group. A party that it doesn't name gets no records."}
    TopicMessage:
      type: object
      required: [number, createdAt, changes, load, parties]
      properties:
        number: {type: integer}
        createdAt: {type: string, format: date-time}
        changes: {type: integer}
        load: {type: boolean}
        parties: {type: [array, 'null'], items: {type: string}, description: "Null where it is for all."}
    Message:
      type: object
      required: [number, createdAt, opensLoad, closesLoad, entries]
      properties:
        number: {type: integer}
        createdAt: {type: string, format: date-time}
        opensLoad: {type: boolean}
        closesLoad: {type: boolean}
        entries: {type: array, items: {$ref: '#/components/schemas/Entry'}}
    Entry:
      type: object
      required: [table, id, changedAt, values]
      properties:
        table: {type: string}
        id: {type: string}
        changedAt: {type: string, format: date-time}
        values: {type: [object, 'null'], additionalProperties: {type: [string, 'null']}, description: "Null for a withdrawal."}
    RegisterLine:
      type: object
      required: [party, name, notified, consumed, processed, behind, held, loading, offered, reportedAt]
      properties:
        party: {type: string}
        name: {type: string}
        notified: {type: integer}
        consumed: {type: integer}
        processed: {type: integer}
        behind: {type: integer, description: "The messages meant for it that it has not consumed."}
        held: {type: integer}
        kept: {type: integer, description: The erased records of which it still has a copy.}
        loading: {type: boolean}
        offered: {type: boolean}
        reportedAt: {type: [string, 'null'], format: date-time}
    TopicPreview:
      type: object
      required: [parties]
      properties:
        endings: {type: array, items: {$ref: '#/components/schemas/Ending'}, description: "Where it allows less than before, what each subscriber loses."}
        parties: {type: array, items: {$ref: '#/components/schemas/TopicEffect'}}
    TopicEffect:
      type: object
      required: [party, name, subscribed, offered, records, gains, loses]
      properties:
        party: {type: string}
        name: {type: string}
        subscribed: {type: boolean}
        offered: {type: boolean}
        records: {type: integer}
        gains: {type: integer}
        loses: {type: integer}
    RolloutRequest:
      type: object
      required: [companies]
      properties:
        companies: {type: array, items: {type: string}}
    Rollout:
      type: object
      required: [companies]
      properties:
        companies: {type: array, items: {$ref: '#/components/schemas/RolloutResult'}}
    RolloutResult:
      type: object
      required: [company, subscription, problem]
      properties:
        company: {type: string}
        subscription: {type: [string, 'null']}
        problem: {type: [string, 'null']}
    Subscription:
      type: object
      required: [party, topic]
      properties:
        code: {type: string, readOnly: true}
        party: {type: string}
        topic: {type: string}
        paused: {type: boolean}
        serialization: {type: string}
        processing: {type: string}
        pull: {type: [string, object], oneOf: [{type: string, enum: [notified, manual]}, {$ref: '#/components/schemas/Schedule'}]}
        onMatch: {type: string, enum: [hold, adopt]}
        onWithdraw: {type: string, enum: [retire, delete, keep]}
        tables: {type: array, items: {$ref: '#/components/schemas/TableMapping'}, description: "By default every table and field, one to one."}
        received: {type: integer, readOnly: true}
        processed: {type: integer, readOnly: true}
        held: {type: integer, readOnly: true}
        state: {type: string, enum: [paused, refused, unreachable, needs-attention, behind, up-to-date], readOnly: true}
        problem: {type: [string, 'null'], readOnly: true}
        notes: {type: array, items: {type: string}, readOnly: true, description: "What the publisher has changed in its tables."}
        fetchedAt: {type: [string, 'null'], format: date-time, readOnly: true}
    Schedule:
      type: object
      required: [every]
      properties:
        every: {type: string, description: "An ISO 8601 duration, such as PT15M."}
    TableMapping:
      type: object
      required: [source]
      properties:
        source: {type: string}
        target: {type: string}
        filter: {type: object, additionalProperties: {type: string}, description: "On the source's fields."}
        matchOn: {type: array, items: {type: string}}
        except: {type: array, items: {type: string}, description: "Where given, every source field that neither it nor fields names is taken one to one, later ones too."}
        fields: {type: array, items: {$ref: '#/components/schemas/FieldMapping'}}
    FieldMapping:
      type: object
      required: [target]
      properties:
        target: {type: string}
        source: {type: string}
        constant: {type: string}
        map: {type: object, additionalProperties: {type: string}, description: "A value that it doesn't list passes unchanged; \"\" stands for empty."}
        localEdits: {type: string, enum: [locked, override, free]}
        create: {type: boolean, description: "Adds the target field if the table lacks it."}
    SubscriptionMessage:
      type: object
      required: [id, number, changes, receivedAt, processedAt]
      properties:
        id: {type: string}
        number: {type: integer}
        changes: {type: integer}
        receivedAt: {type: string, format: date-time}
        processedAt: {type: [string, 'null'], format: date-time}
    HeldRecord:
      type: object
      required: [id, table, key, reason, detail, candidates, values, since]
      properties:
        id: {type: string}
        table: {type: string}
        key: {type: array, items: {type: string}}
        reason: {type: string, enum: [invalid, missing-reference, match, ambiguous, other-source, ignored, rejected, drift, conflict, proposed, declined]}
        detail: {type: string}
        candidates: {type: array, items: {type: string}, description: "The ids of the local records that it might be."}
        values: {type: object, additionalProperties: {type: [string, number, boolean, 'null']}}
        since: {type: string, format: date-time}
        ours: {type: object, additionalProperties: {type: [string, number, boolean, 'null']}, description: "For a sync: this company's values, beside the outside system's."}
        mends: {type: array, items: {type: object, properties: {code: {type: string}, label: {type: string}}}, description: "For a source's doubt, the changes of the source that would answer it."}
    Decision:
      type: object
      required: [decision]
      properties:
        decision: {type: string, enum: [adopt, create, ignore, review, ours, theirs], description: "ours and theirs are for a sync, and create is not."}
        ids: {type: array, items: {type: string}, description: "Held records; without them, all of the reason and table."}
        reason: {type: string, enum: [match, ambiguous, ignored, drift, conflict]}
        table: {type: string}
        record: {type: string, description: "For one: the candidate to adopt."}
        key: {type: array, items: {type: string}, description: "For one: the key to create it under."}
        prefix: {type: string, description: "For many: what goes before each created key."}
        seen: {type: string, description: "Used by the review page, to decide only on the records that it showed."}
    Decided:
      type: object
      required: [decided, stillHeld]
      properties:
        decided: {type: integer}
        stillHeld: {type: integer}
    Preview:
      type: object
      required: [create, update, unchanged, hold, withdraw, examples, tables]
      properties:
        create: {type: integer}
        update: {type: integer}
        unchanged: {type: integer}
        hold: {type: integer}
        withdraw: {type: integer}
        examples: {type: array, items: {$ref: '#/components/schemas/Example'}}
        tables: {type: array, items: {type: string}, description: "The tables that would be created or extended, in words."}
    Comparison:
      type: object
      required: [equal, missing, extra, different, examples]
      properties:
        equal: {type: integer}
        missing: {type: integer}
        extra: {type: integer}
        different: {type: integer}
        examples: {type: array, items: {$ref: '#/components/schemas/Example'}}
    Example:
      type: object
      required: [kind, table, key, detail, differences]
      properties:
        kind: {type: string, enum: [create, update, hold, withdraw]}
        table: {type: string}
        key: {type: array, items: {type: string}}
        detail: {type: string}
        differences: {type: array, items: {$ref: '#/components/schemas/Difference'}}
    Difference:
      type: object
      required: [field, from, to]
      properties:
        field: {type: string}
        from: {type: [string, 'null']}
        to: {type: [string, 'null']}
