paths:
  /api/v1/companies/{company}/documents/{id}/receivers/{point}/body:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: id, in: path, required: true, schema: {type: string}}
      - {name: point, in: path, required: true, schema: {type: string}}
    get:
      tags: [Documents]
      summary: "Download a document as one receiver gets it"
      description: "The translated body, or else the original. Role: viewer."
      responses:
        '200': {description: Done, content: {'*/*': {}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/documents/{id}/receivers/{point}/codes:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: id, in: path, required: true, schema: {type: string}}
      - {name: point, in: path, required: true, schema: {type: string}}
    get:
      tags: [Documents]
      summary: "List the codes that were translated for one receiver"
      description: "Role: viewer."
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/TranslatedCode'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/documents/{id}/send-untranslated:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: id, in: path, required: true, schema: {type: string}}
    post:
      tags: [Documents]
      summary: "Let a held document go with its original body"
      description: "Role: editor."
      responses:
        '202': {description: Accepted}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/feeds:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
    get:
      tags: [Connection points]
      summary: "List the connection points' feeds"
      description: "Role: viewer."
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/FeedState'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/feeds/{id}/held:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: id, in: path, required: true, schema: {type: string}}
    get:
      tags: [Connection points]
      summary: "List a feed's held records"
      description: "Role: viewer."
      parameters:
        - $ref: '#/components/parameters/heldReason'
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/HeldRecord'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/feeds/{id}/held/{held}:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: id, in: path, required: true, schema: {type: string}}
      - {name: held, in: path, required: true, schema: {type: string}}
    delete:
      tags: [Connection points]
      summary: "Dismiss a feed's held record"
      description: "Role: editor."
      responses:
        '204': {description: Done}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/announcements:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
    get:
      tags: [Connection points]
      summary: "List the connection points' announcements"
      description: "Role: viewer."
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/AnnouncementState'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/announcements/{id}/send-all:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: id, in: path, required: true, schema: {type: string}}
    post:
      tags: [Connection points]
      summary: "Announce all current records"
      description: "Role: editor."
      responses:
        '202': {description: Accepted}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/round-trips:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
    post:
      tags: [Connection points]
      summary: "Set up an order's round trip"
      description: "It is safe to repeat. Role: admin."
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/RoundTrip'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/RoundTripDone'}}}}
        default: {$ref: '#/components/responses/Problem'}
components:
  schemas:
    Translation:
      type: object
      properties:
        xpath: {type: string}
        pointer: {type: string, description: "A * stands for every element of an array."}
        subscription: {type: string, description: "Translates through its pairs of keys, and not through two fields."}
        table: {type: string}
        from: {type: string, description: "The field that has the code as it comes."}
        to: {type: string, description: "The field that has its translation. With a subscription, ours or theirs."}
    TranslatedCode:
      type: object
      properties:
        path: {type: string}
        before: {type: string}
        after: {type: string}
    PointFeed:
      type: object
      properties:
        document: {type: string}
        table: {type: string}
        records: {type: string, description: "An XPath. By default, the nouns in the DataArea."}
        version: {type: string, description: "An XPath from a record. By default, the variationID of its ID."}
        entity: {type: string, description: "The only accounting entity that it takes."}
        fields: {type: array, items: {$ref: '#/components/schemas/FedField'}, description: "By default, the noun's ready mapping."}
    FedField:
      type: object
      properties:
        target: {type: string}
        xpath: {type: string, description: "From a record."}
        map: {type: object, additionalProperties: {type: string}}
    PointAnnouncement:
      type: object
      properties:
        document: {type: string}
        table: {type: string}
        filter: {type: object, additionalProperties: {type: string}}
        entity: {type: string, description: "The accounting entity that its documents name."}
        fields: {type: array, items: {$ref: '#/components/schemas/AnnouncedField'}, description: "By default, the noun's ready mapping."}
    AnnouncedField:
      type: object
      properties:
        source: {type: string}
        xpath: {type: string, description: "From the noun."}
        map: {type: object, additionalProperties: {type: string}}
    FeedState:
      type: object
      properties:
        id: {type: string}
        point: {type: string}
        document: {type: string}
        table: {type: string}
        held: {type: integer}
    AnnouncementState:
      type: object
      properties:
        id: {type: string}
        point: {type: string}
        document: {type: string}
        table: {type: string}
        sendingAll: {type: boolean}
    RoundTrip:
      type: object
      properties:
        party: {type: string}
        side: {type: string, enum: [orders, answers], description: "What this company does."}
        noun: {type: string, description: "Such as SalesOrder."}
        application: {type: string, description: "The name or code of its connection point, which is made if there is none."}
        theirApplication: {type: string, description: "Sets up the party too, for a caller who administers both."}
    RoundTripDone:
      type: object
      properties:
        companies: {type: array, items: {$ref: '#/components/schemas/RoundTripPart'}}
        codeForParty: {type: [string, 'null'], description: "For the party's admin to paste into the wizard."}
    RoundTripPart:
      type: object
      properties:
        company: {type: string}
        application: {type: string}
        network: {type: string}
        token: {type: string, description: "Of an application that is new."}
