paths:
  /api/v1/companies/{company}/parties/{party}/test:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: party, in: path, required: true, schema: {type: string}}
    post:
      tags: [Parties]
      summary: "Test the connection"
      description: "It also tells the party this company's present name and address. Role: editor."
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/LinkResult'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/parties/{party}/secret:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: party, in: path, required: true, schema: {type: string}}
    post:
      tags: [Parties]
      summary: "Change the link's secret"
      description: "The old one is accepted for 24 more hours. If the party isn't reached, it is tried again until it is. Role: admin."
      parameters:
        - {name: endOverlap, in: query, schema: {type: boolean}, description: "The old secret stops working on both sides. The party must answer for this."}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/LinkResult'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/plugins:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
    get:
      tags: [Parties]
      summary: "List the plug-ins that are set up"
      description: "Role: viewer."
      parameters:
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: Done, content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: '#/components/schemas/PluginSettings'}}, next: {type: [string, 'null']}}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/plugins/{plugin}:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: plugin, in: path, required: true, schema: {type: string}}
    get:
      tags: [Parties]
      summary: "Read a plug-in's settings"
      description: "Role: viewer."
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/PluginSettings'}}}}
        default: {$ref: '#/components/responses/Problem'}
    put:
      tags: [Parties]
      summary: "Create or replace a plug-in's settings"
      description: "They are saved only if they work. For amqp they are connectionString and queue. Role: admin."
      parameters:
        - $ref: '#/components/parameters/ifMatch'
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/PluginSettings'}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/PluginSettings'}}}}
        '201': {description: Created, content: {application/json: {schema: {$ref: '#/components/schemas/PluginSettings'}}}}
        default: {$ref: '#/components/responses/Problem'}
    patch:
      tags: [Parties]
      summary: "Change a plug-in's settings by a JSON merge patch"
      description: "Role: admin."
      parameters:
        - $ref: '#/components/parameters/ifMatch'
      requestBody: {required: true, content: {application/json: {schema: {type: object}}}}
      responses:
        '200': {description: Done, content: {application/json: {schema: {$ref: '#/components/schemas/PluginSettings'}}}}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      tags: [Parties]
      summary: "Remove a plug-in's settings"
      description: "It gets 409 while a linked party depends on it. Role: admin."
      parameters:
        - $ref: '#/components/parameters/ifMatch'
      responses:
        '204': {description: Done}
        default: {$ref: '#/components/responses/Problem'}
components:
  schemas:
    LinkResult:
      type: object
      properties:
        reached: {type: boolean}
        detail: {type: string}
    PluginSettings:
      type: object
      properties:
        code: {type: string, readOnly: true}
        name: {type: string, readOnly: true}
        settings: {type: object, additionalProperties: {type: string}, description: "A secret one is never shown, and stays as it is when a later PUT leaves it out."}
