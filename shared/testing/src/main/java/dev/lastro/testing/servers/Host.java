package dev.lastro.testing.servers;

/** Where the servers run. Each method returns once its server accepts clients. */
sealed interface Host permits Containers, NativeProcesses {
    Postgres startPostgres();

    Broker startBroker();

    /** Turns a server off, cleanly or by a crash, and on, keeping its data and its ports. Each is safe to repeat. */
    record Power(Runnable off, Runnable crash, Runnable on) {}
}
