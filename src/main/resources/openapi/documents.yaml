paths:
  /api/v1/companies/{company}/connection-points:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
    get:
      tags: [Connection points]
      summary: "List the connection points"
      description: "Role: viewer."
      parameters:
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/ConnectionPoint'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/connection-points/{code}:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
    get:
      tags: [Connection points]
      summary: "Read a connection point"
      description: "Role: viewer."
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/ConnectionPoint'}}}}
        default: {$ref: '#/components/responses/Problem'}
    put:
      tags: [Connection points]
      summary: "Create or replace a connection point"
      description: "Role: admin."
      parameters:
        - $ref: '#/components/parameters/ifMatch'
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/ConnectionPoint'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/ConnectionPoint'}}}}
        '201': {description: Created, content: {application/json: {schema: {$ref: '#/components/schemas/ConnectionPoint'}}}}
        default: {$ref: '#/components/responses/Problem'}
    patch:
      tags: [Connection points]
      summary: "Change a connection point by a JSON merge patch"
      description: "Role: admin."
      parameters:
        - $ref: '#/components/parameters/ifMatch'
      requestBody: {required: true, content: {application/json: {schema: {type: object}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/ConnectionPoint'}}}}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      tags: [Connection points]
      summary: "Remove a connection point"
      description: "It gets 409 while a flow uses it, and without ?discard=true while documents wait for it. Role: admin."
      parameters:
        - $ref: '#/components/parameters/ifMatch'
      responses:
        '204': {description: Done}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/connection-points/{code}/token:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
    post:
      tags: [Connection points]
      summary: "Replace the token"
      description: "Role: admin."
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/PointToken'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/connection-points/{code}/outbox:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
    post:
      tags: [Connection points]
      summary: "Send a document"
      description: "The same messageId again gives the same id and sends nothing, or 409 with another body. With a Message-Id header, the request's body is the document itself. The point's own token works too. Role: editor."
      parameters:
        - {name: Message-Id, in: header, schema: {type: string}, description: "With a bare document."}
        - {name: Document-Name, in: header, schema: {type: string}, description: "With a bare document."}
        - {name: To-Logical-Id, in: header, schema: {type: string}, description: "With a bare document."}
        - {name: In-Reply-To, in: header, schema: {type: string}, description: "With a bare document."}
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/NewDocument'}}, application/xml: {schema: {type: string}}}}
      responses:
        '202': {description: Accepted, content: {application/json: {schema: {$ref: '#/components/schemas/DocumentId'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/connection-points/{code}/inbox:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
    get:
      tags: [Connection points]
      summary: "List the documents that wait, oldest first"
      description: "The point's own token works too. Role: viewer."
      parameters:
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/InboxItem'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/connection-points/{code}/inbox/{id}/body:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
      - {name: id, in: path, required: true, schema: {type: string}}
    get:
      tags: [Connection points]
      summary: "Read a document's bytes"
      description: "The point's own token works too. Role: viewer."
      responses:
        '200': {description: Done, content: {'*/*': {}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/connection-points/{code}/inbox/{id}:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
      - {name: id, in: path, required: true, schema: {type: string}}
    delete:
      tags: [Connection points]
      summary: "Confirm receipt"
      description: "The point's own token works too. Role: editor."
      responses:
        '204': {description: Done}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/connection-points/{code}/secret:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
    post:
      tags: [Connection points]
      summary: "Change the signing secret"
      description: "Calls carry both signatures for 24 hours. Role: admin."
      parameters:
        - {name: endOverlap, in: query, schema: {type: boolean}, description: "Calls carry only the new signature."}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Secret'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/connection-points/{code}/test:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
    post:
      tags: [Connection points]
      summary: "Send a test event"
      description: "Role: editor."
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Attempt'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/connection-points/{code}/resume:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
    post:
      tags: [Connection points]
      summary: "Enable it, and send all that waits"
      description: "Role: editor."
      responses:
        '202': {description: Accepted}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/connection-points/{code}/recover:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
    post:
      tags: [Connection points]
      summary: "Send the failed deliveries again"
      description: "Role: editor."
      parameters:
        - {name: since, in: query, schema: {type: string}, description: "A time with its offset."}
      responses:
        '202': {description: Accepted, content: {application/json: {schema: {$ref: '#/components/schemas/Replayed'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/connection-points/{code}/deliveries:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
    get:
      tags: [Connection points]
      summary: "List the deliveries that were tried, newest first"
      description: "Role: viewer."
      parameters:
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/PushLine'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/connection-points/{code}/deliveries/{number}:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
      - {name: number, in: path, required: true, schema: {type: string}}
    get:
      tags: [Connection points]
      summary: "Read a delivery and its attempts"
      description: "Role: viewer."
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Push'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/connection-points/{code}/deliveries/{number}/resend:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
      - {name: number, in: path, required: true, schema: {type: string}}
    post:
      tags: [Connection points]
      summary: "Send a delivery again"
      description: "Role: editor."
      responses:
        '202': {description: Accepted}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/connection-points/{code}/deliveries/{number}/give-up:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
      - {name: number, in: path, required: true, schema: {type: string}}
    post:
      tags: [Connection points]
      summary: "Give up a delivery that was set aside"
      description: "It no longer counts as missing, and no recovery sends it. Role: editor."
      responses:
        '204': {description: Done}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/connection-points/{code}/deliveries/{number}/skip:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
      - {name: number, in: path, required: true, schema: {type: string}}
    post:
      tags: [Connection points]
      summary: "Set a waiting delivery aside"
      description: "Role: editor."
      responses:
        '202': {description: Accepted}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/flows:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
    get:
      tags: [Flows]
      summary: "List the flows"
      description: "Role: viewer."
      parameters:
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/Flow'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/flows/{code}:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: code, in: path, required: true, schema: {type: string}}
    get:
      tags: [Flows]
      summary: "Read a flow"
      description: "Role: viewer."
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Flow'}}}}
        default: {$ref: '#/components/responses/Problem'}
    put:
      tags: [Flows]
      summary: "Create or replace a flow"
      description: "Role: admin."
      parameters:
        - $ref: '#/components/parameters/ifMatch'
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Flow'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Flow'}}}}
        '201': {description: Created, content: {application/json: {schema: {$ref: '#/components/schemas/Flow'}}}}
        default: {$ref: '#/components/responses/Problem'}
    patch:
      tags: [Flows]
      summary: "Change a flow by a JSON merge patch"
      description: "Role: admin."
      parameters:
        - $ref: '#/components/parameters/ifMatch'
      requestBody: {required: true, content: {application/json: {schema: {type: object}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Flow'}}}}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      tags: [Flows]
      summary: "Remove a flow"
      description: "Role: admin."
      parameters:
        - $ref: '#/components/parameters/ifMatch'
      responses:
        '204': {description: Done}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/routing:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
    post:
      tags: [Flows]
      summary: "Ask where a document would go"
      description: "Nothing is sent. Role: editor."
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/RoutingQuestion'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Routing'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/documents:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
    get:
      tags: [Documents]
      summary: "Search the documents, newest first"
      description: "Role: viewer."
      parameters:
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
        - {name: state, in: query, schema: {type: string}, description: "unrouted, filtered, held, pending, delivered or failed."}
        - {name: id, in: query, schema: {type: string}, description: "Interco's id, a MessageID or a BODID."}
        - {name: name, in: query, schema: {type: string}, description: "Such as Process.SalesOrder."}
        - {name: from, in: query, schema: {type: string}, description: "The first day in UTC, or a time."}
        - {name: to, in: query, schema: {type: string}, description: "The last day, or a time."}
        - {name: overdue, in: query, schema: {type: string}, description: "true for those whose reply is overdue."}
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/Document'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/documents/{id}:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: id, in: path, required: true, schema: {type: string}}
    get:
      tags: [Documents]
      summary: "Read a document and its trace"
      description: "Role: viewer."
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Document'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/documents/{id}/body:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: id, in: path, required: true, schema: {type: string}}
    get:
      tags: [Documents]
      summary: "Read a document's bytes"
      description: "Role: viewer."
      responses:
        '200': {description: Done, content: {'*/*': {}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/documents/{id}/resubmit:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: id, in: path, required: true, schema: {type: string}}
    post:
      tags: [Documents]
      summary: "Route a document anew"
      description: "For one that is unrouted, filtered, held or failed. Role: editor."
      responses:
        '202': {description: Accepted}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/documents/{id}/dismiss:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: id, in: path, required: true, schema: {type: string}}
    post:
      tags: [Documents]
      summary: "Take a document off the dashboard"
      description: "Role: editor."
      responses:
        '204': {description: Done}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/documents/{id}/withdraw:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: id, in: path, required: true, schema: {type: string}}
    post:
      tags: [Documents]
      summary: "Fail a document for the receivers that have yet to take it"
      description: "Role: editor."
      responses:
        '204': {description: Done}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/resubmissions:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
    post:
      tags: [Documents]
      summary: "Resubmit many documents, oldest first"
      description: "Role: editor."
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Resubmission'}}}}
      responses:
        '202': {description: Accepted, content: {application/json: {schema: {$ref: '#/components/schemas/Resubmitted'}}}}
        default: {$ref: '#/components/responses/Problem'}
components:
  schemas:
    ConnectionPoint:
      type: object
      properties:
        code: {type: string, readOnly: true}
        name: {type: string}
        sends: {type: array, items: {type: string}, description: "For a network point, what comes in from its party."}
        receives: {type: array, items: {type: string}, description: "For a network point, what goes out to its party."}
        party: {type: string, description: "Makes it a network connection point."}
        pushUrl: {type: string, description: "Only admins see its path."}
        replyWithin: {type: string, description: "An interval such as PT4H, after which its requests are overdue."}
        feeds: {type: array, items: {$ref: '#/components/schemas/PointFeed'}, description: "The tables that it fills from documents."}
        announces: {type: array, items: {$ref: '#/components/schemas/PointAnnouncement'}, description: "The tables whose changes it sends as documents."}
        logicalId: {type: string, readOnly: true}
        waiting: {type: integer, readOnly: true}
        token: {type: string, readOnly: true, description: "Only the 201 shows it."}
        secret: {type: string, readOnly: true, description: "Signs its pushes. Only the reply that first sets pushUrl shows it."}
    PointToken:
      type: object
      properties:
        token: {type: string}
    NewDocument:
      type: object
      properties:
        messageId: {type: string}
        documentName: {type: string, description: "An OAGIS body needs none."}
        toLogicalId: {type: string}
        inReplyTo: {type: string, description: "The request's messageId."}
        contentType: {type: string, description: "Without it, the content tells."}
        body: {type: string}
    DocumentId:
      type: object
      properties:
        id: {type: string}
    InboxItem:
      type: object
      properties:
        id: {type: string}
        messageId: {type: string}
        documentName: {type: string}
        tenantId: {type: string}
        fromLogicalId: {type: string}
        toLogicalId: {type: string}
        inReplyTo: {type: [string, 'null']}
        contentType: {type: string}
        body: {type: [string, 'null'], description: "Null unless it is UTF-8."}
    Flow:
      type: object
      properties:
        code: {type: string, readOnly: true}
        name: {type: string}
        from: {type: string}
        to: {type: array, items: {type: string}}
        documents: {type: array, items: {type: string}}
        active: {type: boolean}
        conditions: {type: array, items: {$ref: '#/components/schemas/FlowCondition'}, description: "All must hold."}
        translate: {type: array, items: {$ref: '#/components/schemas/Translation'}}
        warnings: {type: array, items: {type: string}, readOnly: true}
    FlowCondition:
      type: object
      properties:
        header: {type: string}
        xpath: {type: string}
        pointer: {type: string}
        is: {type: string, description: "In the filter syntax."}
        type: {type: string, enum: [text, integer, decimal, boolean, date, datetime], description: "Without it, numbers compare as numbers and the rest as text."}
    RoutingQuestion:
      type: object
      properties:
        from: {type: string}
        messageId: {type: string}
        documentName: {type: string}
        toLogicalId: {type: string}
        inReplyTo: {type: string}
        contentType: {type: string}
        body: {type: string}
    Routing:
      type: object
      properties:
        rule: {type: integer, description: "From 1 to 4."}
        receivers: {type: array, items: {type: string}}
        reason: {type: string}
        warnings: {type: array, items: {type: string}}
    Document:
      type: object
      properties:
        id: {type: string}
        messageId: {type: string}
        documentName: {type: string}
        state: {type: string, enum: [unrouted, filtered, held, pending, delivered, failed]}
        detail: {type: string}
        overdue: {type: boolean}
        from: {type: string, description: "The code of the connection point that sent it."}
        fromLogicalId: {type: string}
        toLogicalId: {type: string}
        inReplyTo: {type: [string, 'null']}
        bodId: {type: [string, 'null']}
        request: {type: [string, 'null'], description: "The id of the document that it answers."}
        contentType: {type: string}
        createdAt: {type: string, format: date-time}
        receivers: {type: array, items: {$ref: '#/components/schemas/DocumentReceiver'}, description: "Not in lists."}
        trace: {type: array, items: {$ref: '#/components/schemas/DocumentStep'}, description: "Not in lists."}
        replies: {type: array, items: {type: string}, description: "Not in lists."}
    DocumentReceiver:
      type: object
      properties:
        point: {type: string}
        state: {type: string, enum: [held, pending, delivered, failed]}
        translated: {type: boolean}
        detail: {type: [string, 'null']}
    DocumentStep:
      type: object
      properties:
        at: {type: string, format: date-time}
        text: {type: string}
        warning: {type: boolean}
    Resubmission:
      type: object
      properties:
        state: {type: string, enum: [unrouted, failed], description: "By default, unrouted."}
        from: {type: string}
        documentName: {type: string}
    Resubmitted:
      type: object
      properties:
        documents: {type: integer}
