"""The class of each tab. Importing this imports pyqtgraph, so it waits until the window is up."""

from tokstudio.gui.results.tab import Tab
from tokstudio.gui.results.tabs.audit_tab import AuditTab
from tokstudio.gui.results.tabs.charts_tab import ChartsTab
from tokstudio.gui.results.tabs.cost_tab import CostTab
from tokstudio.gui.results.tabs.differences_tab import DifferencesTab
from tokstudio.gui.results.tabs.export_tab import ExportTab
from tokstudio.gui.results.tabs.languages_tab import LanguagesTab
from tokstudio.gui.results.tabs.replay_tab import ReplayTab
from tokstudio.gui.results.tabs.savings_tab import SavingsTab
from tokstudio.gui.results.tabs.size_tab import SizeTab
from tokstudio.gui.results.tabs.sources_tab import SourcesTab
from tokstudio.gui.results.tabs.sweep_tab import SweepTab
from tokstudio.gui.results.tabs.table_tab import TableTab
from tokstudio.gui.results.tabs.vocabulary_tab import VocabularyTab
from tokstudio.gui.results.tabs.why_tab import WhyTab
from tokstudio.gui.state.view import TabId

TAB_CLASSES: dict[TabId, type[Tab]] = {
    TabId.CHARTS: ChartsTab,
    TabId.TABLE: TableTab,
    TabId.DIFFERENCES: DifferencesTab,
    TabId.VOCABULARY: VocabularyTab,
    TabId.AUDIT: AuditTab,
    TabId.LANGUAGES: LanguagesTab,
    TabId.COST: CostTab,
    TabId.SWEEP: SweepTab,
    TabId.SIZE: SizeTab,
    TabId.REPLAY: ReplayTab,
    TabId.WHY: WhyTab,
    TabId.SOURCES: SourcesTab,
    TabId.SAVINGS: SavingsTab,
    TabId.EXPORT: ExportTab,
}
