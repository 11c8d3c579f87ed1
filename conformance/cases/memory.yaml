writes, finds, changes and lists an entry:
  steps:
    - tool: memory_write
      args: {title: Staging port, content: Staging deploys use port 8443, category: fact, tags: [deploy]}
      match: ['Memory written\. ID: (?P<id>[0-9a-f-]{36})']
    - tool: memory_recall
      args: {query: "Which port does staging use?"}
      text: ["${id}", "8443"]
    - tool: memory_update
      args: {id: "${id}", content: Staging deploys use port 9443}
      text: [updated]
    - tool: memory_read
      args: {id: "${id}"}
      text: ["9443", deploy]
      not: [port 8443]
    - tool: memory_list
      args: {category: fact}
      text: [Staging port]
    - tool: memory_delete
      args: {id: "${id}"}
      text: ["deleted: Staging port"]
    - tool: memory_read
      args: {id: "${id}"}
      error: not_found
