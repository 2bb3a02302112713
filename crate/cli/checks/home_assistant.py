"""Runs a node against Home Assistant itself, through a broker on this machine.

It needs Mosquitto, and a Python that has `pip install homeassistant paho-mqtt aiohasupervisor`.
Build first with `cargo build -p kinelet-cli -p kinelet-puppet`.
"""

import asyncio
import os
import socket
import tempfile
from pathlib import Path

from homeassistant import auth, bootstrap, config_entries, core, loader
from homeassistant.helpers import device_registry
from homeassistant.setup import async_setup_component

PROGRAMS = Path(__file__).parents[3] / "target/debug"
ACTION = "event.kinelet_gym_door_action"
CONNECTED = "binary_sensor.kinelet_gym_door_connected"
OTHER_SETTINGS = {"set_client_cert": False, "set_ca_cert": "off", "transport": "tcp"}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


async def until(is_met):
    async with asyncio.timeout(60):
        while not is_met():
            await asyncio.sleep(0.1)


async def start_home_assistant(folder, broker_port):
    Path(folder, "configuration.yaml").touch()
    hass = core.HomeAssistant(folder)
    loader.async_setup(hass)
    hass.config.skip_pip = True
    hass.config_entries = config_entries.ConfigEntries(hass, {})
    await bootstrap.async_load_base_functionality(hass)
    hass.auth = await auth.auth_manager_from_config(hass, [], [])
    http = {"http": {"server_host": "127.0.0.1", "server_port": free_port()}}
    for component in ["homeassistant", "http"]:
        assert await async_setup_component(hass, component, http)
    form = await hass.config_entries.flow.async_init("mqtt", context={"source": "user"})
    await hass.config_entries.flow.async_configure(form["flow_id"], {"next_step_id": "broker"})
    answers = {"broker": "127.0.0.1", "port": broker_port, "other_settings": OTHER_SETTINGS}
    await hass.config_entries.flow.async_configure(form["flow_id"], answers)
    await hass.async_start()
    return hass


async def automate(hass, device):
    """Gives the list to which a state trigger and the device's trigger add what they hear."""
    heard = []
    hass.bus.async_listen("heard", lambda event: heard.append(event.data["what"]))
    state = {"trigger": "state", "entity_id": ACTION}
    recognised = {"trigger": "device", "domain": "mqtt", "device_id": device.id}
    recognised |= {"type": "action", "subtype": "recognised"}
    automations = [
        {"triggers": [trigger], "actions": [{"event": "heard", "event_data": {"what": what}}]}
        for trigger, what in [
            (state, "state {{ trigger.to_state.attributes.event_type }}"),
            (recognised, "device {{ trigger.payload_json.label }}"),
        ]
    ]
    assert await async_setup_component(hass, "automation", {"automation": automations})
    return heard


async def check(folder, port):
    hass = await start_home_assistant(folder, port)
    node = f"--mqtt mqtt://127.0.0.1:{port} --room gym --name door"

    async def run(line):
        path = f"{PROGRAMS}:{os.environ['PATH']}"
        shell = await asyncio.create_subprocess_shell(
            line, env={"PATH": path, "KINELET_STATE": f"{folder}/state"}
        )
        assert await shell.wait() == 0

    async def watch(action):
        await run(
            f"kinelet-puppet {action} --clean > {folder}/clip.y4m && kinelet watch {folder}/clip.y4m {node}"
        )
        await until(lambda: hass.states.is_state(CONNECTED, "off"))

    await watch("still")
    (entry,) = hass.config_entries.async_entries("mqtt")

    def devices():
        return device_registry.async_entries_for_config_entry(
            device_registry.async_get(hass), entry.entry_id
        )

    heard = await automate(hass, *devices())
    await asyncio.gather(watch("wave"), until(lambda: hass.states.is_state(CONNECTED, "on")))
    await watch("still")
    assert sorted(heard) == ["device wave", "state wave"], heard
    await hass.services.async_call("automation", "turn_off", {"entity_id": "all"}, blocking=True)
    await run(f"kinelet forget {node}")
    await until(lambda: not devices())
    await hass.async_stop()
    print("Home Assistant found the node, heard one wave through a reconnection, and forgot it")


async def main():
    port = free_port()
    broker = await asyncio.create_subprocess_exec(
        "/usr/sbin/mosquitto", "-p", str(port), stderr=asyncio.subprocess.DEVNULL
    )
    try:
        with tempfile.TemporaryDirectory() as folder:
            await check(folder, port)
    finally:
        broker.terminate()


asyncio.run(main())
