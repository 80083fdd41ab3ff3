"""Which machine each module of a wiring runs on, and how the others reach it."""

from collections.abc import Collection

from ..bus.layout import Layout, Member, is_this_machine
from ..errors import KinesyncError
from .draft import Draft, match_name, require_name


def lay_out(draft: Draft) -> Layout:
    """It loads no module, so it works on a machine that has none of their files."""
    owners: dict[str, str] = {}
    members = {}
    for name, module in draft.modules.items():
        if module.address and owners.setdefault(module.address, name) != name:
            cause = f"'{owners[module.address]}' has the address {module.address} too. Choose another port."
            raise module.origin.at("address").error(cause)
        written = (source for wired in module.inputs.values() for source in wired.sources)
        sources = dict.fromkeys(match_name(source, draft.modules) or source for source in written)
        members[name] = Member(module.use, tuple(sources), module.address, module.host)
    is_secured = draft.encrypt and Layout(draft.path, members).spans_machines
    return Layout(draft.path, members, draft.keys if is_secured else None)


def chosen_modules(draft: Draft, only: Collection[str], hosts: Collection[str]) -> list[str]:
    """The modules that `--only` and `--host` name. With neither, this machine's share."""
    named = {require_name(name, draft.modules, "module", "--only") for name in only}
    if hosts and not draft.hosts:
        raise KinesyncError(f"{draft.path} names no machines. List them under 'hosts'.", "--host")
    machines = {require_name(host, draft.hosts, "host", "--host") for host in hosts}
    if not (only or hosts):
        if not draft.hosts:
            return list(draft.modules)
        machines = {name for name, machine in draft.hosts.items() if is_this_machine(machine)}
        if not machines:
            listed = ", ".join(f"{name} is {machine}" for name, machine in draft.hosts.items())
            raise KinesyncError(f"this machine is none of the hosts: {listed}. Mend its address.", draft.path)
    chosen = [name for name, module in draft.modules.items() if name in named or module.host in machines]
    if not chosen:
        cause = f"no module runs on {', '.join(sorted(machines))}. Give one 'host: {min(machines)}'."
        raise KinesyncError(cause, draft.path)
    return chosen
