from droidbuild.device.app_log import AppLog
from tests.support.adb_server import crash_report, log_line


def shown(log, lines):
    return [each for line in lines for each in log.select(line)]


def test_an_app_that_crashes_before_its_process_id_is_asked_for():
    log = AppLog("a.b", set())
    report = crash_report("a.b", 31, ["0000000000001000  /data/libx.so"])
    start = log_line(9, "ActivityManager", "Start proc 31:a.b/u0a7 for top-activity {a.b/.Main}")
    own = log_line(31, "x", "loading")
    assert shown(log, ["--------- beginning of main", start, own, *report]) == [own, *report]
    assert log.crashed
    assert not log.ended


def test_an_app_with_a_longer_id_is_not_ours():
    log = AppLog("a.b", {31})
    lines = [
        log_line(9, "ActivityManager", "Start proc 32:a.b.c/u0a8 for activity"),
        log_line(32, "x", "theirs"),
        *crash_report("a.b.c", 32, []),
        log_line(9, "ActivityManager", "Process a.b.c (pid 32) has died"),
    ]
    assert shown(log, lines) == []
    assert not (log.crashed or log.ended)


def test_only_the_running_main_process_ends_the_log():
    log = AppLog("a.b", {31})
    shown(log, [log_line(9, "ActivityManager", "Killing 30:a.b/u0a7 (adj 0): stop a.b")])
    assert not log.ended
    shown(log, [log_line(31, "AndroidRuntime", "FATAL EXCEPTION: main", "E")])
    shown(log, [log_line(9, "ActivityManager", "Killing 31:a.b/u0a7 (adj 0): crash")])
    assert log.ended
    assert log.crashed
