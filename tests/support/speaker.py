"""A private PulseAudio null sink, from which what PortAudio plays is recorded bit for bit."""

import contextlib
import os
import shutil
import tempfile
from pathlib import Path

import numpy as np

from tests.support import servers

RATE = 48000
_FRAME_BYTES = 8


class Take:
    """After the recording, `samples` is float32 of shape (frames, 2), silence included."""

    rate = RATE
    samples = None

    def __init__(self, path):
        self.path = path

    def frames_so_far(self):
        return self.path.stat().st_size // _FRAME_BYTES

    def trimmed(self):
        """From the first sample that is not zero to the last."""
        sounding = np.flatnonzero(self.samples.any(axis=1))
        return self.samples[sounding[0] : sounding[-1] + 1] if len(sounding) else self.samples[:0]


class Speaker:
    """`environment` points a process's PortAudio here. Until start() it finds no device."""

    def __init__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="speaker-"))  # a socket's path must be short
        self.process = None
        self._socket = self.folder / "socket"
        self.environment = {
            "PULSE_SERVER": f"unix:{self._socket}",
            "PULSE_COOKIE": str(self.folder / "cookie"),
            "PULSE_SINK": "speaker",
            "ALSA_CONFIG_PATH": str(self.folder / "alsa.conf"),
            "JACK_DEFAULT_SERVER": self.folder.name,
            "JACK_NO_START_SERVER": "1",
        }
        self.name_devices("default")

    def name_devices(self, *names):
        """Set the devices that ALSA lists. All of them play into the sink."""
        lines = [f"{kind}.!{name} {{ type pulse }}\n" for name in names for kind in ("pcm", "ctl")]
        (self.folder / "alsa.conf").write_text("".join(lines))

    def start(self):
        self._socket.unlink(missing_ok=True)
        sink = f"sink_name=speaker format=float32le rate={RATE} channels=2 norewinds=1"
        options = "-n --daemonize=no --exit-idle-time=-1 --use-pid-file=no --disable-shm=yes"
        private = dict.fromkeys(["HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"], str(self.folder))
        private["DBUS_SESSION_BUS_ADDRESS"] = f"unix:path={self.folder}/no-bus"
        with (self.folder / "log").open("w") as log:
            self.process = servers.start(
                [
                    *["pulseaudio", *options.split(), "--realtime=no", "--high-priority=no"],
                    *["-L", f"module-null-sink {sink}"],
                    *["-L", f"module-native-protocol-unix socket={self._socket} auth-anonymous=1"],
                ],
                env=os.environ | self.environment | private,
                stdout=log,
                stderr=log,
            )
        servers.wait_until(
            lambda: self._socket.exists() or self.process.poll() is not None, "PulseAudio"
        )
        if self.process.poll() is not None:
            raise RuntimeError(f"PulseAudio did not start: {(self.folder / 'log').read_text()}")

    def stop(self):
        if self.process:
            servers.stop(self.process)
            self.process = None

    def remove(self):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    @contextlib.contextmanager
    def record(self):
        path = self.folder / "take.raw"
        take = Take(path)
        options = f"--format=float32le --rate={RATE} --channels=2 --latency-msec=20 --raw"
        with path.open("wb") as file:
            recorder = servers.start(
                ["parec", "-d", "speaker.monitor", *options.split()],
                env=os.environ | self.environment,
                stdout=file,
            )
        try:
            servers.wait_until(lambda: path.stat().st_size, "the recording to begin")
            yield take
            # The sink makes silence when idle, so the file's growth flushes out the last sound.
            enough = path.stat().st_size + RATE // 4 * _FRAME_BYTES
            servers.wait_until(lambda: path.stat().st_size >= enough, "the recording to end")
        finally:
            servers.stop(recorder)
        frames = path.stat().st_size // _FRAME_BYTES
        take.samples = np.fromfile(path, dtype="<f4", count=frames * 2).reshape(-1, 2)
