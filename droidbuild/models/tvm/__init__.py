"""The parts that TVM's files are made of: graphs, parameters, Relax programs and modules."""
