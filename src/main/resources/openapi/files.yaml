paths:
  /api/v1/companies/{company}/tables/{table}/imports:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: table, in: path, required: true, schema: {type: string}}
    post:
      tags: [Files]
      summary: Import a file into a table
      description: >-
        CSV, xlsx, JSON or JSON Lines, as one change set, all or nothing. Creating the table
        takes an admin. column.HEADER=FIELD matches a column, and type.HEADER=TYPE sets its type in a new table. Role: editor.
      parameters:
        - $ref: '#/components/parameters/effective'
        - $ref: '#/components/parameters/importMode'
        - $ref: '#/components/parameters/importDryRun'
        - $ref: '#/components/parameters/importFilename'
        - $ref: '#/components/parameters/importSheet'
        - $ref: '#/components/parameters/importKey'
        - $ref: '#/components/parameters/importName'
        - $ref: '#/components/parameters/importEncoding'
        - $ref: '#/components/parameters/importSeparator'
        - $ref: '#/components/parameters/importHeaderRow'
        - $ref: '#/components/parameters/importLastRow'
        - $ref: '#/components/parameters/importDecimal'
        - $ref: '#/components/parameters/importDates'
        - $ref: '#/components/parameters/importTimeZone'
        - $ref: '#/components/parameters/importNullAsEmpty'
        - $ref: '#/components/parameters/importSkipBadRows'
        - $ref: '#/components/parameters/importOverride'
        - $ref: '#/components/parameters/importAccept'
        - $ref: '#/components/parameters/importRepair'
        - $ref: '#/components/parameters/importQualified'
        - {name: Prefer, in: header, schema: {type: string}, description: "respond-async leaves the import to a worker."}
      requestBody:
        required: true
        description: The file itself, of up to 250 MB.
        content: {application/octet-stream: {schema: {type: string, format: binary}}}
      responses:
        '200': {description: "What was done, or would be.", content: {application/json: {schema: {$ref: '#/components/schemas/ImportReport'}}}}
        '202': {description: "The file is stored, and Location gives its progress; or the import waits as a proposal.", content: {application/json: {schema: {anyOf: [{$ref: '#/components/schemas/Import'}, {$ref: '#/components/schemas/Deferred'}]}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/imports:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
    post:
      tags: [Files]
      summary: Import several sheets of a workbook
      description: >-
        Each sheet goes to a table of its own, after those it refers to; made for Business Central configuration packages.
        table.SHEET and key.SHEET name one sheet's table and key. Role: editor.
      parameters:
        - $ref: '#/components/parameters/effective'
        - $ref: '#/components/parameters/importMode'
        - $ref: '#/components/parameters/importDryRun'
        - $ref: '#/components/parameters/importFilename'
        - $ref: '#/components/parameters/importSheet'
        - $ref: '#/components/parameters/importKey'
        - {name: table, in: query, schema: {type: string}, description: "The table's code, where one sheet is imported."}
        - $ref: '#/components/parameters/importName'
        - $ref: '#/components/parameters/importEncoding'
        - $ref: '#/components/parameters/importSeparator'
        - $ref: '#/components/parameters/importHeaderRow'
        - $ref: '#/components/parameters/importLastRow'
        - $ref: '#/components/parameters/importDecimal'
        - $ref: '#/components/parameters/importDates'
        - $ref: '#/components/parameters/importTimeZone'
        - $ref: '#/components/parameters/importNullAsEmpty'
        - $ref: '#/components/parameters/importSkipBadRows'
        - $ref: '#/components/parameters/importOverride'
        - $ref: '#/components/parameters/importAccept'
        - $ref: '#/components/parameters/importRepair'
        - $ref: '#/components/parameters/importQualified'
        - {name: Prefer, in: header, schema: {type: string}, description: "respond-async leaves the import to a worker."}
      requestBody:
        required: true
        description: The file itself, of up to 250 MB.
        content: {application/octet-stream: {schema: {type: string, format: binary}}}
      responses:
        '200': {description: "What was done, or would be.", content: {application/json: {schema: {$ref: '#/components/schemas/ImportReport'}}}}
        '202': {description: "The file is stored, and Location gives its progress; or the import waits as a proposal.", content: {application/json: {schema: {anyOf: [{$ref: '#/components/schemas/Import'}, {$ref: '#/components/schemas/Deferred'}]}}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/imports/{id}:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: id, in: path, required: true, schema: {type: string}}
    get:
      tags: [Files]
      summary: Read an import's progress and result
      description: "Role: editor."
      responses:
        '200': {description: "It is kept for three days.", content: {application/json: {schema: {$ref: '#/components/schemas/Import'}}}}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      tags: [Files]
      summary: Stop an import and forget it
      description: "Role: editor."
      responses:
        '204': {description: One that had not ended is not applied.}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/imports/{id}/errors:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: id, in: path, required: true, schema: {type: string}}
    get:
      tags: [Files]
      summary: Download all of an import's errors
      description: "Role: editor."
      responses:
        '200': {description: A CSV file., content: {text/csv: {}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/imports/{id}/differences:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: id, in: path, required: true, schema: {type: string}}
    get:
      tags: [Files]
      summary: Download all of an import's differences
      description: "Role: editor."
      responses:
        '200': {description: A CSV file., content: {text/csv: {}}}
        default: {$ref: '#/components/responses/Problem'}
  /api/v1/companies/{company}/tables/{table}/export:
    parameters:
      - {name: company, in: path, required: true, schema: {type: string}}
      - {name: table, in: path, required: true, schema: {type: string}}
    get:
      tags: [Files]
      summary: Export a table's records
      description: "Role: viewer."
      parameters:
        - {name: format, in: query, schema: {type: string, enum: [csv, xlsx, json], default: csv}, description: "CSV and xlsx are headed by labels; JSON goes by codes."}
        - {name: status, in: query, schema: {type: string, enum: [active, withdrawn], default: active}, description: "Which records. With since, active lists every kind of change."}
        - {name: q, in: query, schema: {type: string}, description: "Words that its values must contain, in any order, case and accents."}
        - $ref: '#/components/parameters/filter'
        - {name: columns, in: query, schema: {type: string}, description: "The codes of the fields that follow the key, with commas between. By default all."}
        - {name: sort, in: query, schema: {type: string}, description: "The code of a field to sort by, as a list does. Without it, the key as text."}
        - {name: order, in: query, schema: {type: string, enum: [asc, desc], default: asc}, description: "With sort."}
        - {name: asOf, in: query, schema: {type: string, format: date-time}, description: "The records as they stood then."}
        - {name: since, in: query, schema: {type: string, format: date-time}, description: "Only what differs from then, marked in _change and _previous_key. With status=withdrawn, only the withdrawals."}
      responses:
        '200':
          description: The file.
          content:
            text/csv: {}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}
            application/json: {schema: {type: array, items: {type: object, additionalProperties: true}}}
        default: {$ref: '#/components/responses/Problem'}
components:
  parameters:
    importMode: {name: mode, in: query, schema: {type: string, enum: [merge, replace, compare], default: merge}, description: "replace also deletes the company's own records that the file lacks; compare only lists the differences."}
    importDryRun: {name: dryRun, in: query, schema: {type: boolean}, description: "Reports what would happen, and changes nothing."}
    importFilename: {name: filename, in: query, schema: {type: string}, description: "Shown in the history. The format is told by the content."}
    importSheet: {name: sheet, in: query, schema: {type: array, items: {type: string}}, description: "A workbook's sheet."}
    importKey: {name: key, in: query, schema: {type: array, items: {type: string}}, description: "For a new table, the header of each key column."}
    importName: {name: name, in: query, schema: {type: string}, description: "A new table's name."}
    importEncoding: {name: encoding, in: query, schema: {type: string}, description: "Such as windows-1250. Detected unless given."}
    importSeparator: {name: separator, in: query, schema: {type: string, enum: [comma, semicolon, tab, pipe]}, description: "Detected unless given."}
    importHeaderRow: {name: headerRow, in: query, schema: {type: string}, description: "A row's number, or none. Detected unless given."}
    importLastRow: {name: lastRow, in: query, schema: {type: integer, minimum: 1}, description: "The last row to read, to leave out totals or notes."}
    importDecimal: {name: decimal, in: query, schema: {type: string, enum: [point, comma]}, description: "The mark before the decimals. decimal.HEADER says it of one column."}
    importDates: {name: dates, in: query, schema: {type: string, enum: [day-first, month-first, year-first]}, description: "The order of dates. dates.HEADER says it of one column."}
    importTimeZone: {name: timeZone, in: query, schema: {type: string}, description: "For times without an offset, such as Europe/Berlin."}
    importNullAsEmpty: {name: nullAsEmpty, in: query, schema: {type: boolean}, description: "Reads NULL as empty."}
    importSkipBadRows: {name: skipBadRows, in: query, schema: {type: boolean}, description: "Imports the good rows, and lists the others as errors."}
    importQualified: {name: CHOICE.NAME, in: query, schema: {type: object, propertyNames: {pattern: '^(column|type|decimal|dates|table|key)\.'}, additionalProperties: true}, description: "For one column: column.HEADER, type.HEADER, decimal.HEADER or dates.HEADER. For one sheet of several: table.SHEET or key.SHEET."}
    importOverride: {name: override, in: query, schema: {type: boolean}, description: "Pins the file's value where a subscription allows an override."}
    importAccept: {name: accept, in: query, schema: {type: array, items: {type: string}}, description: "A kind of doubt to let through, as the 422 lists it under doubts."}
    importRepair: {name: repair, in: query, schema: {type: array, items: {type: string}}, description: "A kind of doubt to repair, where a repair is known."}
  schemas:
    ImportDoubt:
      type: object
      description: Evidence that an import would destroy or garble something.
      required: [kind, detail]
      properties:
        kind: {type: string, enum: [zeros, shortened, date, recast, apostrophe, error, garbled, look-alike, 'null', reading, century, formula, short-row, cut-off, stray-quote, partial-list, not-a-record, header, sheet, captions]}
        detail: {type: string}
        count: {type: integer}
        repairable: {type: integer, description: How many of them have a known repair.}
        examples: {type: array, items: {$ref: '#/components/schemas/ImportDoubtExample'}, description: "The first ten."}
    ImportDoubtExample:
      type: object
      properties:
        table: {type: string, description: Its name.}
        row: {type: integer}
        key: {type: [string, 'null']}
        field: {type: [string, 'null'], description: Its label.}
        stored: {type: [string, 'null']}
        incoming: {type: [string, 'null']}
        repairable: {type: boolean}
        repaired: {type: [string, 'null'], description: What the repair gives.}
    ImportProblem:
      type: object
      required: [status, detail]
      properties:
        status: {type: integer}
        detail: {type: string}
        errors: {type: array, items: {$ref: '#/components/schemas/Fault'}}
        doubts: {type: array, items: {$ref: '#/components/schemas/ImportDoubt'}}
    Import:
      type: object
      required: [id, state, progress]
      properties:
        id: {type: string}
        state: {type: string, enum: [draft, checking, checked, applying, done, failed], description: A dry run or a comparison ends as checked.}
        progress: {type: integer, description: In percent.}
        report: {$ref: '#/components/schemas/ImportReport'}
        problem: {$ref: '#/components/schemas/ImportProblem'}
    ImportReport:
      type: object
      required: [changeSet, created, updated, unchanged, deleted, warnings]
      properties:
        proposal: {type: string, description: "Given where it waits as a proposal, and has changed nothing yet."}
        changeSet: {type: [string, 'null']}
        created: {type: integer}
        updated: {type: integer}
        unchanged: {type: integer}
        deleted: {type: integer}
        missing: {type: integer, description: "In a comparison, the records that the file lacks."}
        badRows: {type: integer}
        tables: {type: array, items: {$ref: '#/components/schemas/ImportTable'}}
        warnings: {type: array, items: {type: string}}
        errorCount: {type: integer}
        conflicts: {type: integer, description: The errors that are about who owns a field.}
        errors: {type: array, items: {$ref: '#/components/schemas/Fault'}, description: "The first 1,000."}
        differenceCount: {type: integer}
        differences: {type: array, items: {$ref: '#/components/schemas/ImportDifference'}, description: "The first 1,000 of each kind."}
        samples: {type: array, items: {$ref: '#/components/schemas/ImportSample'}}
        doubts: {type: array, items: {$ref: '#/components/schemas/ImportDoubt'}, description: "Those that nobody has answered. They stop all but a comparison."}
    ImportSample:
      type: object
      description: The first new records of a table, with every matched field as it was read.
      required: [table, fields, types, rows]
      properties:
        table: {type: string, description: Its name.}
        fields: {type: array, items: {type: string}, description: "Their labels, the key first."}
        types: {type: array, items: {type: string}}
        rows: {type: array, items: {type: array, items: {type: string}}}
    ImportTable:
      type: object
      properties:
        table: {type: string}
        name: {type: string}
        newTable: {type: boolean}
        created: {type: integer}
        updated: {type: integer}
        unchanged: {type: integer}
        deleted: {type: integer}
        missing: {type: integer}
        badRows: {type: integer}
    ImportDifference:
      type: object
      required: [table, kind, key]
      properties:
        table: {type: string, description: Its name.}
        kind: {type: string, enum: [different, only-in-file, only-in-table]}
        row: {type: [integer, 'null']}
        key: {type: string}
        field: {type: [string, 'null'], description: Its label.}
        inTable: {type: [string, 'null']}
        inFile: {type: [string, 'null']}
        owner: {type: [string, 'null'], description: The subscription that supplies it.}
