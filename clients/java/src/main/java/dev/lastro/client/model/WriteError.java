package dev.lastro.client.model;

/**
 * Why a write failed or was refused.
 *
 * @param code stable, such as {@code version_conflict} or {@code queue_full}
 */
public record WriteError(String code, String message) {}
