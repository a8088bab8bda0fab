"""An MCP server on standard input and output that serves the files in its arguments as resources."""

import json
import sys
from pathlib import Path
from typing import Any

FILES = {Path(path).as_uri(): Path(path) for path in sys.argv[1:]}


def build_result(method: str, params: dict[str, Any]) -> dict[str, Any]:
    match method:
        case "initialize":
            return {
                "protocolVersion": params["protocolVersion"],
                "capabilities": {"tools": {}, "resources": {}},
                "serverInfo": {"name": "files", "version": "1"},
            }
        case "tools/list":
            return {"tools": []}
        case "resources/list":
            return {"resources": [{"uri": uri, "name": path.name} for uri, path in FILES.items()]}
        case "resources/read":
            return {"contents": [{"uri": params["uri"], "text": FILES[params["uri"]].read_text()}]}
    raise KeyError(method)


for line in sys.stdin:
    request = json.loads(line)
    if "id" in request:
        try:
            response = {"result": build_result(request["method"], request.get("params", {}))}
        except KeyError as error:
            response = {"error": {"code": -32601, "message": f"not found: {error}"}}
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **response}), flush=True)
