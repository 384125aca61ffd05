paths:
  /healthz:
    get:
      tags: [Server]
      summary: "See whether the server takes requests"
      description: "Needs no token."
      security: []
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, additionalProperties: {type: string}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/openapi.json:
    get:
      tags: [Server]
      summary: "Read this document"
      description: "Needs no token."
      security: []
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, additionalProperties: {type: [object, array, string, 'null']}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies:
    get:
      tags: [Companies]
      summary: "List the companies that the token reaches"
      description: "Role: any."
      parameters:
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/Company'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
    get:
      tags: [Companies]
      summary: "Read a company"
      description: "Role: viewer."
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Company'}}}}
        default: {$ref: '#/components/responses/Problem'}
    put:
      tags: [Companies]
      summary: "Create or rename a company"
      description: "Only the operator creates one. Role: admin."
      parameters:
        - $ref: '#/components/parameters/ifMatch'
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Company'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Company'}}}}
        '201': {description: Created, content: {application/json: {schema: {$ref: '#/components/schemas/Company'}}}}
        default: {$ref: '#/components/responses/Problem'}
    patch:
      tags: [Companies]
      summary: "Rename a company"
      description: "Role: admin."
      parameters:
        - $ref: '#/components/parameters/ifMatch'
      requestBody: {required: true, content: {application/json: {schema: {type: object}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Company'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/audit:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
    get:
      tags: [Companies]
      summary: "Read the audit trail, newest first"
      description: "Role: admin."
      parameters:
        - {name: from, in: query, schema: {type: string}, description: "A time, or a day in UTC."}
        - {name: to, in: query, schema: {type: string}, description: "A time, or a day in UTC, which is included."}
        - {name: author, in: query, schema: {type: string}}
        - {name: q, in: query, schema: {type: string}, description: "A text in the action or its subject."}
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/AuditEntry'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/tokens:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
    get:
      tags: [People and tokens]
      summary: "List the tokens"
      description: "Role: admin."
      parameters:
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/Token'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
    post:
      tags: [People and tokens]
      summary: "Create a token"
      description: "Role: admin."
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Token'}}}}
      responses:
        '201': {description: Created, content: {application/json: {schema: {$ref: '#/components/schemas/Token'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/tokens/{id}:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: id, in: path, required: true, schema: {type: string}}
    delete:
      tags: [People and tokens]
      summary: "Revoke a token"
      description: "Role: admin."
      responses:
        '204': {description: Done}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/tokens/{id}/take-over:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: id, in: path, required: true, schema: {type: string}}
    post:
      tags: [People and tokens]
      summary: "Take over a token"
      description: "It then ends with the caller, and no longer with its maker. Role: admin."
      responses:
        '204': {description: Done}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/accounts:
    get:
      tags: [People and tokens]
      summary: "List the accounts"
      description: "For the operator."
      parameters:
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, properties: {items: {type: array, items: {$ref: '#/components/schemas/Account'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/accounts/{id}:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
    patch:
      tags: [People and tokens]
      summary: "Correct an account's name or address"
      description: "For the operator."
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Account'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/Account'}}}}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      tags: [People and tokens]
      summary: "Close an account"
      description: "It leaves every company, and what it has made ends. For the operator."
      responses:
        '204': {description: Done}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/members:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
    get:
      tags: [People and tokens]
      summary: "List the members"
      description: "Role: admin."
      parameters:
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/Member'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/members/{id}:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: id, in: path, required: true, schema: {type: string}}
    put:
      tags: [People and tokens]
      summary: "Give a member another role"
      description: "Role: admin."
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/NewRole'}}}}
      responses:
        '204': {description: Done}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      tags: [People and tokens]
      summary: "Remove a member"
      description: "Role: admin."
      responses:
        '204': {description: Done}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/member-invitations:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
    get:
      tags: [People and tokens]
      summary: "List the open invitations of people"
      description: "Role: admin."
      parameters:
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/MemberInvitation'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
    post:
      tags: [People and tokens]
      summary: "Invite a person"
      description: "Role: admin."
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/MemberInvitation'}}}}
      responses:
        '201': {description: Created, content: {application/json: {schema: {$ref: '#/components/schemas/InvitationLink'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/member-invitations/{id}:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: id, in: path, required: true, schema: {type: string}}
    delete:
      tags: [People and tokens]
      summary: "Withdraw a person's invitation"
      description: "Role: admin."
      responses:
        '204': {description: Done}
        default: {$ref: '#/components/responses/Problem'}
components:
  schemas:
    Company:
      type: object
      required: [name]
      properties:
        code: {type: string, readOnly: true}
        name: {type: string}
    AuditEntry:
      type: object
      required: [id, at, author, operator, action, subject, before, after]
      properties:
        id: {type: string}
        at: {type: string, format: date-time}
        author: {type: string}
        operator: {type: boolean}
        action: {type: string}
        subject: {type: string}
        before: {type: [object, array, string, 'null']}
        after: {type: [object, array, string, 'null']}
    Token:
      type: object
      required: [name, role]
      properties:
        id: {type: string, readOnly: true}
        name: {type: string}
        role: {type: string, enum: [viewer, editor, admin]}
        createdAt: {type: string, format: date-time, readOnly: true}
        maker: {type: [string, 'null'], readOnly: true}
        token: {type: string, readOnly: true, description: "Only in the reply that creates it."}
    Account:
      type: object
      properties:
        id: {type: string, readOnly: true}
        name: {type: string}
        email: {type: string}
        operator: {type: boolean, readOnly: true}
    Member:
      type: object
      required: [id, name, email, role]
      properties:
        ways:
          type: array
          description: The tokens and open invitations that end with the member's removal.
          items: {type: object, properties: {kind: {type: string, enum: [api-token, member-invitation, party-invitation]}, id: {type: string}, name: {type: string}, role: {type: string}}}
        id: {type: string}
        name: {type: string}
        email: {type: string}
        role: {type: string, enum: [viewer, editor, admin]}
    NewRole:
      type: object
      required: [role]
      properties:
        role: {type: string, enum: [viewer, editor, admin]}
    MemberInvitation:
      type: object
      required: [invitee, role]
      properties:
        id: {type: string, readOnly: true}
        invitee: {type: string, description: "A note for the admins: whoever opens the link becomes the member."}
        issuer: {type: string, readOnly: true, description: "Who made it. It is withdrawn when that person stops being an admin."}
        role: {type: string, enum: [viewer, editor, admin]}
        expiresAt: {type: string, format: date-time, readOnly: true}
    InvitationLink:
      type: object
      required: [id, link]
      properties:
        id: {type: string}
        link: {type: string}
        mail: {type: string, enum: [sent, failed, none], description: "It is mailed where the invitee is an e-mail address and the environment has a mail server."}
