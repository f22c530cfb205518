"""Control-flow graphs, data flow and side-effect summaries."""
