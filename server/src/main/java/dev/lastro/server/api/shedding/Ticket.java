package dev.lastro.server.api.shedding;

/** Who asks for a working place, and for what. The tenant is empty for a request that has none. */
public record Ticket(String tenant, Priority priority) {}
