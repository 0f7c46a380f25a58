import beast.base.evolution.alignment.Alignment;
import beast.base.evolution.alignment.FilteredAlignment;
import beast.base.evolution.likelihood.TreeLikelihood;
import beast.base.evolution.operator.ScaleOperator;
import beast.base.evolution.sitemodel.SiteModel;
import beast.base.evolution.substitutionmodel.Frequencies;
import beast.base.evolution.substitutionmodel.GeneralSubstitutionModel;
import beast.base.evolution.tree.Tree;
import beast.base.evolution.tree.TreeParser;
import beast.base.inference.CompoundDistribution;
import beast.base.inference.Logger;
import beast.base.inference.MCMC;
import beast.base.parser.NexusParser;
import beast.pkgmgmt.BEASTClassLoader;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Arguments: BEAST's version.xml, a character file, and NEXUS trees. BEAST runs only XML, which
 * BEAUti makes by hand; so this reads the files with BEAUti's parser, and builds the model itself.
 */
public class RunBeast {
    public static void main(String[] arguments) throws Exception {
        BEASTClassLoader.addServices(arguments[0]);
        NexusParser characters = read(arguments[1]);
        Set<String> taxa = Set.copyOf(characters.m_alignment.getTaxaNames());
        Tree last = null;
        for (String file : List.of(arguments).subList(2, arguments.length)) {
            last = read(file).trees.get(0);
            check(taxa.equals(Set.of(last.getTaxaNames())), "the labels of " + file + " differ");
        }
        TreeParser tree = new TreeParser();
        tree.initByName("taxa", characters.m_alignment, "IsLabelledNewick", true,
                "adjustTipHeights", true, "newick", last.getRoot().toNewick());
        tree.setID("tree");
        for (var node : tree.getRoot().getAllChildNodesAndSelf()) {
            // One step for each node below: a branch of no length would rule out any change.
            node.setHeight(0.01 * (node.getNodeCount() - 1));
        }

        List<TreeLikelihood> concepts = new ArrayList<>();
        int sites = 0;
        for (Alignment concept : characters.filteredAlignments) {
            sites += concept.getSiteCount();
            concepts.add(likelihood(concept, tree));
        }
        check(sites == characters.m_alignment.getSiteCount(), "the character sets leave gaps");
        CompoundDistribution all = new CompoundDistribution();
        all.initByName("distribution", concepts);
        all.setID("likelihood");

        ScaleOperator move = new ScaleOperator();
        move.initByName("tree", tree, "weight", 1.0);
        Logger log = new Logger();
        log.initByName("log", all, "logEvery", 100);
        MCMC chain = new MCMC();
        chain.initByName("chainLength", 200L, "distribution", all, "operator", move, "logger", log);
        chain.run();
        check(Double.isFinite(all.calculateLogP()), "the likelihood is not finite");
    }

    static TreeLikelihood likelihood(Alignment concept, Tree tree) {
        FilteredAlignment corrected = new FilteredAlignment();
        corrected.initByName("data", concept, "filter", "-", "ascertained", true, "excludeto", 1);
        Frequencies frequencies = new Frequencies();
        frequencies.initByName("frequencies", "0.7 0.3");
        GeneralSubstitutionModel changes = new GeneralSubstitutionModel();
        changes.initByName("frequencies", frequencies, "rates", "1.0 1.0");
        SiteModel sites = new SiteModel();
        sites.initByName("substModel", changes);
        TreeLikelihood likelihood = new TreeLikelihood();
        likelihood.initByName("data", corrected, "tree", tree, "siteModel", sites);
        return likelihood;
    }

    static NexusParser read(String file) throws Exception {
        NexusParser parser = new NexusParser();
        parser.parseFile(new File(file));
        return parser;
    }

    static void check(boolean holds, String fault) {
        if (!holds) throw new IllegalStateException(fault);
    }
}
