package dev.lastro.runtime;

import static java.util.Objects.requireNonNullElse;

/** What this process runs. */
public final class Release {

    /** From the jar's manifest, which loose class files do not have. */
    public static final String VERSION =
            requireNonNullElse(Release.class.getPackage().getImplementationVersion(), "unpackaged");

    public static final String JAVA = Runtime.version().toString();

    private Release() {}
}
