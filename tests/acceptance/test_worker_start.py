def test_a_worker_that_cannot_start_halts_the_run_with_the_cause(machine, translation):
    machine.environment["SSL_CERT_FILE"] = "gone.pem"
    stopped = machine.run(*translation, "--chapters", "1")
    assert (stopped.status, stopped.json["spent_usd"]) == (4, 0)
    assert "SSL_CERT_FILE in the environment" in stopped.json["reason"]
    assert "Traceback" not in stopped.err
