version: 1
suite: calls.yaml
agent: vet_agent.py:Vet
language: es
locale: es-AR
tool_roles: {commit: [anular_turno, encargar_alimento, abonar_deuda, sacar_turno]}
