openapi: 3.1.0
info:
  title: Interco
  version: '1'
  description: |
    Send "Authorization: Bearer TOKEN". C stands for /api/v1/companies/{company}. No token or a wrong one gets 401, another company's resource 404, and too small a role 403.

    Set-up is named by a code of a-z, 0-9, - and _. PUT creates (201) or replaces (200) it, and the same PUT twice changes nothing. PATCH is a JSON merge patch. Both heed If-Match. An unknown member gets 422; read-only ones are ignored. Replies may gain members and enum values. Ids and cursors are opaque.

    Lists are {items, next}: pass next as ?after= until it is null. Errors are application/problem+json, with a detail and, where there are several, errors.

    Where a token is needed, a query parameter that the route doesn't list gets 422, but every list takes after and limit, every PUT, PATCH and DELETE takes discard, and every write takes reason, which history and the approver see. Give a parameter once, unless it is an array.

    A decimal goes out as a string with the scale that it came with, and comes in as a string or a number. An empty value is null. In a record's values, null clears a field and an absent member leaves it alone. A filter is {field: expression}, in Business Central's syntax.
security:
  - token: []
components:
  securitySchemes:
    token: {type: http, scheme: bearer}
  parameters:
    after: {name: after, in: query, schema: {type: string}, description: "The next of the page before."}
    limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 100}, description: "The most items in a page."}
    filter: {name: f.FIELD, in: query, schema: {type: object, propertyNames: {pattern: '^f\.'}, additionalProperties: {type: string}}, description: "An expression that the field must meet, such as f.no=1000..1999."}
    heldReason: {name: reason, in: query, schema: {type: string, enum: [invalid, missing-reference, match, ambiguous, other-source, ignored, rejected, drift, conflict, proposed, declined]}, description: "Only these. The ignored are listed only when asked for."}
    effective: {name: effective, in: query, schema: {type: string}, description: "When it is to take effect, such as 2028-01-01T00:00:00+01:00. Until then it waits as a proposal."}
    ifMatch: {name: If-Match, in: header, schema: {type: string}, description: "An ETag from an earlier reply. A stale one gets 412."}
  responses:
    Deferred: {description: "It waits as a proposal, or has gone to the record's owner as a request", content: {application/json: {schema: {$ref: '#/components/schemas/Deferred'}}}}
    Problem: {description: A refusal, content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}}
  schemas:
    Problem:
      type: object
      required: [title, status, detail]
      properties:
        title: {type: string}
        status: {type: integer}
        detail: {type: string}
        errors: {type: array, items: {$ref: '#/components/schemas/Fault'}, description: "The first 1,000."}
        doubts: {type: array, items: {$ref: '#/components/schemas/ImportDoubt'}, description: "For an import, what can be let through with accept=KIND."}
    Fault:
      type: object
      required: [detail]
      properties:
        detail: {type: string}
        field: {type: string, description: "The member of the request that it is about."}
        row: {type: integer}
        column: {type: string}
