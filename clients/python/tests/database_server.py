"""An MCP server on stdio, with one tool that the test policy denies by name and one by argument."""

from mcp.server.mcpserver import MCPServer

server = MCPServer("database")
server.tool("drop-table")(lambda: "executed")
server.tool("list-tables")(lambda: "executed")


@server.tool()
def refund(amount: int = 9000) -> str:
    return "executed"


server.run()
