"""The live line to an agent as it is deployed. Transports move frames and keys; the rest paces them and takes turns."""
